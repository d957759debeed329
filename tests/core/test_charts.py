from legion.core.charts import Series, line_chart


def test_points_are_scaled_to_round_axes():
    series = Series("Ann", "red", [(0, 58), (5, 30), (10, 0)])
    chart = line_chart([series], description="", x_title="", stepped=True)
    assert [tick.label for tick in chart.y_ticks] == ["0", "10", "20", "30", "40", "50", "60"]
    assert chart.traces[0].path == "M0.00 3.33H50.00V50.00H100.00V100.00"

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("roster", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="handler",
            name="vouched_for",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="handler",
            name="writing_hidden",
            field=models.BooleanField(default=False),
        ),
    ]

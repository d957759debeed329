from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("stories", "0004_index_for_lists")]

    operations = [migrations.RemoveField(model_name="feud", name="version")]

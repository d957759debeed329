from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("league", "0003_first_revisions_of_entries")]

    operations = [migrations.DeleteModel(name="RecordsTold")]

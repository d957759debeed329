from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("stories", "0003_trust_published_writers")]

    operations = [
        migrations.AddIndex(
            model_name="piece",
            index=models.Index(
                fields=["show", "handed_in_at", "kind", "handed_in_by"], name="listed"
            ),
        ),
    ]

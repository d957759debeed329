from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("stories", "0011_posts_keep_their_places")]

    operations = [migrations.RemoveField("post", "parts_sent")]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_keep_sessions")]

    operations = [
        migrations.CreateModel(
            name="Preferences",
            fields=[
                ("player", models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name="preferences", serialize=False, to=settings.AUTH_USER_MODEL)),
                ('auto_roll', models.BooleanField(default=False, verbose_name="Roll for me when I can't double")),
                ('auto_forced', models.BooleanField(default=False, verbose_name='Make forced plays for me')),
                ('quick_bear_off', models.BooleanField(default=False, verbose_name='Bear off for me when every die takes a checker')),
                ('one_tap', models.BooleanField(default=False, verbose_name='One tap moves a checker by the left die')),
                ('low_die_first', models.BooleanField(default=False, verbose_name='Put the lower die on the left')),
                ('mirrored', models.BooleanField(default=False, verbose_name='Home board on the left')),
                ('sound', models.BooleanField(default=True, verbose_name='Sound')),
                ('tab_signal', models.BooleanField(default=True, verbose_name="Mark the tab when it's my turn")),
                ('theme', models.CharField(choices=[('club', 'Club green'), ('walnut', 'Walnut'), ('slate', 'Slate')], default='club', max_length=10, verbose_name='Board')),
            ],
            options={"verbose_name_plural": "preferences"},
        ),
    ]

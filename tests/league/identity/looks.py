from league.identity.actions import change_look


def restyle(actor, **chosen):
    usual = {"tagline": "", "initials": "", "main_colour": "#c8102e", "accent_colour": "#ffc845"}
    change_look(actor=actor, **usual | chosen)

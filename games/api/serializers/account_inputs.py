"""What programs send to make an account, to log in, and to change it."""

from rest_framework import serializers

from games.api.serializers.inputs import Input
from games.models.emblems import Colour, Figure, Pattern


def password_field() -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, style={"input_type": "password"})


class Credentials(Input):
    name = serializers.CharField()
    password = password_field()


class NewToken(Credentials):
    code = serializers.CharField(
        required=False,
        help_text="For staff with a second factor. Without a code, the token can only play.",
    )


def invitation_field() -> serializers.CharField:
    return serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The code of an invitation to the site, or its whole link.",
    )


class NewAccount(Credentials):
    invitation = invitation_field()
    is_bot = serializers.BooleanField(default=False, help_text="It can't be changed later.")


class Password(Input):
    password = password_field()


class Farewell(Input):
    password = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Only a guest may leave it out."
    )


class NewPassword(Password):
    new_password = password_field()


class NewEmail(Password):
    email = serializers.CharField(allow_blank=True, help_text="An empty one removes it.")


class NewEmblem(Input):
    figure = serializers.ChoiceField(Figure.values, required=False)
    colour = serializers.ChoiceField(Colour.values, required=False)
    pattern = serializers.ChoiceField(Pattern.values, required=False)

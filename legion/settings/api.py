"""Django REST framework and the OpenAPI schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "roster.accounts.authentication.TokenAuthentication",
        "roster.accounts.authentication.SessionAuthentication",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "legion.core.api.bodies.AlwaysJson",
    "DEFAULT_PARSER_CLASSES": ["legion.core.api.bodies.StrictJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["legion.core.api.lists.Filtering"],
    "DEFAULT_PAGINATION_CLASS": "legion.core.api.lists.Paging",
    "DEFAULT_SCHEMA_CLASS": "legion.core.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "legion.core.api.errors.reply_to",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Legion API",
    "VERSION": "1",
    "DESCRIPTION": "Run an e-fed from a program, under the same rules as the pages.",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SCHEMA_COERCE_PATH_PK_SUFFIX": True,  # {wrestler_id}, to go with {id}
    "COMPONENT_SPLIT_REQUEST": True,
    # A PATCH's serializer says for itself which keys may be left out.
    "COMPONENT_SPLIT_PATCH": False,
    # Choices stand where they are used, so two fields called `kind` can't clash over a name.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

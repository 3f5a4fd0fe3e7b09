# The rules by which `make lint-openapi` checks openapi.json.
extends:
  - recommended-strict
telemetry: off
rules:
  # It misses that a `oneOf` branch may require a member that its parent defines.
  no-required-schema-properties-undefined: off
  # The health routes and the document itself refuse no request.
  operation-4xx-response: off

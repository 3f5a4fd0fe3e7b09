# The rules by which `make lint-openapi` checks openapi.json.
extends:
  - recommended-strict
telemetry: off
rules:
  # It misses that a `oneOf` branch may require a member that its parent defines.
  no-required-schema-properties-undefined: off
  # It misses references into `$defs`. tests/http/test_openapi.py checks that all schemas are used.
  no-unused-components: off
  # The health routes and the document itself refuse no request.
  operation-4xx-response: off

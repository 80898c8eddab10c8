openapi: 3.1.0
info:
  title: Manto
  version: v1
  description: Runs CQL over HTTP. A read sees every write that was acknowledged before it began.
security:
  - {}
  - role: []
paths:
  /v1/cql:
    post:
      operationId: execute
      summary: Run one statement and return one page of its rows
      requestBody:
        required: true
        description: At most 16 MiB, nested at most 64 deep.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CqlRequest'
            example:
              cql: SELECT name FROM shop.customers WHERE id = ?
              values: [42]
      responses:
        '200':
          description: The statement ran.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CqlResponse'
        default:
          description: >-
            400: the request or statement is wrong. 401: no valid login. 403: not permitted. 409: it exists already.
            413: the body is too large. 415: it is not application/json. 429 and 503: nothing was written, try again.
            504: timed out, and a write may or may not take effect.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
components:
  securitySchemes:
    role:
      type: http
      scheme: basic
      description: A role and its password, if the server has authentication on.
  schemas:
    CqlRequest:
      type: object
      required: [cql]
      additionalProperties: false
      properties:
        cql:
          type: string
          description: The statement, with `?` or `:name` for each bind value.
        keyspace:
          type: [string, 'null']
          description: The keyspace of unqualified names, in its exact case.
        values:
          type: [array, object, 'null']
          items: {}
          description: In the markers' order, or by their names. Each is written as for CQL's `from_json`.
        page_size:
          type: [integer, 'null']
          minimum: 0
          default: 5000
          description: The most rows in a page. A page may be shorter, even empty, and still not be the last.
        paging_state:
          type: [string, 'null']
          description: From the previous page of the same statement and values.
        trace:
          type: [boolean, 'null']
          description: Record the execution in `system_traces`.
    CqlResponse:
      type: object
      required: [columns, rows, paging_state]
      properties:
        columns:
          type: array
          items:
            type: object
            required: [name, type]
            properties:
              name:
                type: string
              type:
                type: string
                description: As CQL writes it.
        rows:
          type: array
          items:
            type: object
            description: Values by column name. Numbers have all their digits, which may be more than a double holds.
        paging_state:
          type: [string, 'null']
          description: Null on the last page.
        warnings:
          type: array
          items:
            type: string
        keyspace:
          type: string
          description: What USE chose. The server keeps no session, so send it with later requests.
        trace_id:
          type: string
    Failure:
      type: object
      required: [code, message]
      properties:
        code:
          type: string
          description: Such as SYNTAX, INVALID, UNAUTHORIZED or WRITE_TIMEOUT.
        message:
          type: string

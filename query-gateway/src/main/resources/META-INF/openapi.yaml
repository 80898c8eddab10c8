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
  /v1/tables/{keyspace}/{table}/rows:
    post:
      operationId: writeRows
      summary: Write any number of rows, and report those that were rejected
      parameters:
        - {name: keyspace, in: path, required: true, schema: {type: string}, description: In its exact case.}
        - {name: table, in: path, required: true, schema: {type: string}, description: In its exact case.}
        - {name: dry-run, in: query, schema: {type: boolean}, description: 'Check every row, and write none.'}
        - {name: encoding, in: query, schema: {type: string}, description: 'Unless there is a byte-order mark. Default: the charset of the type, or UTF-8.'}
        - {name: skip-unknown-columns, in: query, schema: {type: boolean}, description: 'Leave out fields that have no column.'}
        - {name: date-order, in: query, schema: {type: string, enum: [dmy, mdy, ymd]}, description: 'For 01/02/2024.'}
        - {name: date-numbers, in: query, schema: {type: string, enum: [spreadsheet, millis, seconds, days]}, description: 'For bare numbers.'}
        - {name: time-zone, in: query, schema: {type: string}, description: 'Of timestamps that name none. Default: UTC.'}
        - {name: decimal, in: query, schema: {type: string, enum: [point, comma]}, description: 'For 1,234 and 1.234.'}
        - {name: separator, in: query, schema: {type: string}, description: 'CSV: one character, or tab.'}
        - {name: header, in: query, schema: {type: boolean}, description: 'CSV: whether the first line is a header.'}
        - {name: columns, in: query, schema: {type: string}, description: 'CSV: the column of each field, with commas between.'}
        - {name: skip-lines, in: query, schema: {type: integer, minimum: 0}, description: 'CSV: lines at the top that are not read.'}
        - {name: 'null', in: query, schema: {type: string}, description: 'CSV: the field that means null.'}
        - {name: escapes, in: query, schema: {type: string, enum: [none, single, double]}, description: 'CSV: what backslashes mean.'}
        - {name: trim, in: query, schema: {type: boolean}, description: 'CSV: remove spaces around unquoted text.'}
        - {name: keep-apostrophes, in: query, schema: {type: boolean}, description: 'CSV: keep an apostrophe before a formula.'}
      requestBody:
        required: true
        description: Of any size, with rows of at most 16 M characters. Rows of one key apply in order.
        content:
          text/csv:
            schema:
              type: string
          application/x-ndjson:
            schema:
              type: string
          application/json:
            schema:
              type: array
              items:
                type: object
      responses:
        '200':
          description: Every row was written or rejected.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LoadReport'
        default:
          description: >-
            The load was refused, or stopped; if it had begun, the failure comes with the fields of a LoadReport.
            400: the table, an option or the file is wrong or ambiguous. 401: no valid login. 403: not permitted.
            415: another type. 429 and 503: the server is busy or down. 504: the last rows may or may not be written.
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
    LoadReport:
      type: object
      required: [written, rejected, notes, rejections]
      properties:
        written:
          type: integer
          description: The rows that are durable, and that any read now sees.
        rejected:
          type: integer
        notes:
          type: array
          description: Choices made in reading the file, such as a title line skipped.
          items:
            type: string
        rejections:
          type: array
          items:
            type: object
            required: [line, cause]
            properties:
              line:
                type: integer
                description: On which the row begins, from 1.
              cause:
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

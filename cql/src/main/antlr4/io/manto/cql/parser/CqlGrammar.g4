// Cassandra 5.0's CQL and Manto's additions.
//
// Every decision is settled by a few tokens of lookahead, so parsing takes linear time in SLL mode and no input can
// grow the prediction cache without bound. Where that needs a looser rule, the tree builders check the rest.
grammar CqlGrammar;

options { caseInsensitive = true; }

// Unreserved words in the few places where they could also start a long expression. See Tokens.
tokens { JSON_FLAG, DISTINCT_FLAG, KEY_FLAG }

singleStatement : statement ';'* EOF ;

statement
    : select
    | modification
    | batch
    | use
    | explain
    | check
    | schemaStatement
    | roleStatement
    | describe
    | unsupported
    ;

use     : 'USE' name ;
explain : 'EXPLAIN' analyze='ANALYZE'? select ;
check   : 'CHECK' derived qualifiedName ;
derived : index='INDEX' | 'MATERIALIZED' 'VIEW' ;

unsupported
    : ('CREATE' ('OR' 'REPLACE')? | 'DROP' | 'ADD') what=('FUNCTION' | 'AGGREGATE' | 'TRIGGER' | 'IDENTITY') ~';'*
    ;

// Reads

select
    : 'SELECT' JSON_FLAG? DISTINCT_FLAG? ('*' | selector (',' selector)*)
      'FROM' qualifiedName
      ('WHERE' disjunction)?
      ('GROUP' 'BY' groups+=expression (',' groups+=expression)*)?
      ('ORDER' 'BY' ordering (',' ordering)*)?
      ('PER' 'PARTITION' 'LIMIT' perPartitionLimit=integer)?
      ('LIMIT' limit=integer)?
      ('ALLOW' filtering='FILTERING' ('ALLOW' stale='STALE')? | 'ALLOW' stale='STALE' ('ALLOW' filtering='FILTERING')?)?
    ;

selector : expression ('AS' name)? ;
ordering : name (ann='ANN' 'OF' expression)? ('ASC' | descending='DESC')? ;

disjunction : conjunction ('OR' conjunction)* ;
conjunction : relation ('AND' relation)* ;

relation
    : subject
      ( operator=('=' | '!=' | '<' | '<=' | '>' | '>=' | 'LIKE' | 'CONTAINS') KEY_FLAG? expression
      | negated='NOT'? in='IN' (marker | '(' (expression (',' expression)*)? ')')
      | between='BETWEEN' expression 'AND' expression
      | 'IS' 'NOT' NULL
      )
    | '(' disjunction ')'
    ;

subject    : columnPart | token='TOKEN'? names ;
columnPart : columnName=name ('[' expression ']' | '.' fieldName=name)? ;

// Writes

modification : insert | update | delete ;

insert
    : 'INSERT' 'INTO' qualifiedName
      ( names 'VALUES' '(' expression (',' expression)* ')'
      | 'JSON' (STRING | marker) ('DEFAULT' (NULL | unset='UNSET'))?
      )
      ifNotExists? using?
    ;

update : 'UPDATE' qualifiedName using? 'SET' assignment (',' assignment)* 'WHERE' disjunction condition? ;

delete
    : 'DELETE' (columnPart (',' columnPart)*)? 'FROM' qualifiedName using? 'WHERE' disjunction condition?
    ;

batch : 'BEGIN' (unlogged='UNLOGGED' | counter='COUNTER')? 'BATCH' using? (modification ';'?)* 'APPLY' 'BATCH' ;

// The trailing integer is the -1 of "c = c -1".
assignment : columnPart operator=('=' | '+=' | '-=') expression INTEGER? ;
condition  : ifExists | 'IF' conjunction ;
using      : 'USING' usingPart ('AND' usingPart)* ;
usingPart  : ('TIMESTAMP' | ttl='TTL') integer ;
integer    : INTEGER | marker ;

// Schema

schemaStatement
    : 'CREATE' keyspaceWord ifNotExists? name 'WITH' properties                                       # createKeyspace
    | 'ALTER' keyspaceWord ifExists? name 'WITH' properties                                           # alterKeyspace
    | 'DROP' keyspaceWord ifExists? name                                                              # dropKeyspace
    | 'CREATE' tableWord ifNotExists? qualifiedName
      '(' tableElement (',' tableElement?)* ')' ('WITH' tableProperties)?                             # createTable
    | 'ALTER' tableWord ifExists? qualifiedName tableAlteration                                       # alterTable
    | 'DROP' tableWord ifExists? qualifiedName                                                        # dropTable
    | 'TRUNCATE' tableWord? qualifiedName                                                             # truncate
    | 'CREATE' 'TYPE' ifNotExists? qualifiedName '(' field (',' field?)* ')'                          # createType
    | 'ALTER' 'TYPE' ifExists? qualifiedName
      ('ADD' ifNotExists? field | renames | 'ALTER' name 'TYPE' type)                                 # alterType
    | 'DROP' 'TYPE' ifExists? qualifiedName                                                           # dropType
    | 'CREATE' global='GLOBAL'? custom='CUSTOM'? 'INDEX' ifNotExists? name? 'ON' qualifiedName
      '(' (names ',')? (indexTarget (',' indexTarget)*)? ')' ('USING' STRING)? ('WITH' properties)?   # createIndex
    | 'DROP' 'INDEX' ifExists? qualifiedName                                                          # dropIndex
    | 'CREATE' 'MATERIALIZED' 'VIEW' ifNotExists? qualifiedName
      'AS' select primaryKey ('WITH' tableProperties)?                                                # createView
    | 'ALTER' 'MATERIALIZED' 'VIEW' ifExists? qualifiedName 'WITH' properties                         # alterView
    | 'DROP' 'MATERIALIZED' 'VIEW' ifExists? qualifiedName                                            # dropView
    | 'REBUILD' derived qualifiedName                                                                 # rebuild
    | 'CREATE' 'SOURCE' ifNotExists? source=qualifiedName
      'FROM' 'TOPIC' STRING 'INTO' table=qualifiedName ('WITH' properties)?                           # createSource
    | 'DROP' 'SOURCE' ifExists? qualifiedName                                                         # dropSource
    ;

keyspaceWord : 'KEYSPACE' | 'SCHEMA' ;
tableWord    : 'TABLE' | 'COLUMNFAMILY' ;
ifExists     : 'IF' 'EXISTS' ;
ifNotExists  : 'IF' 'NOT' 'EXISTS' ;

tableElement : column (key='PRIMARY' 'KEY')? | primaryKey ;
column       : field isStatic='STATIC'? mask? ;
field        : name type ;
mask         : 'MASKED' 'WITH' ('DEFAULT' | call) ;
primaryKey   : 'PRIMARY' 'KEY' '(' (partition=name | names) (',' clustering+=name)* ')' ;
indexTarget  : name | part=('KEYS' | 'VALUES' | 'ENTRIES' | 'FULL') '(' name ')' ;
renames      : 'RENAME' ifExists? name 'TO' name ('AND' name 'TO' name)* ;

tableAlteration
    : add='ADD' ifNotExists? (column | '(' column (',' column)* ')')
    | 'DROP' compactStorage
    | drop='DROP' ifExists? (name | names) using?
    | 'ALTER' ifExists? name ('TYPE' type | mask | 'DROP' 'MASKED')
    | renames
    | 'WITH' properties
    ;

tableProperties : tableProperty ('AND' tableProperty)* ;
tableProperty   : property | compactStorage | 'CLUSTERING' 'ORDER' 'BY' '(' direction (',' direction)* ')' ;
compactStorage  : 'COMPACT' 'STORAGE' ;
direction       : name ('ASC' | descending='DESC') ;
properties      : property ('AND' property)* ;
property        : name '=' (constant | unreserved | constantMap) ;
constantMap     : '{' (constant ':' constant (',' constant ':' constant)*)? '}' ;

type
    : container=('LIST' | 'SET' | 'FROZEN') '<' type '>'
    | container='MAP' '<' type ',' type '>'
    | container='TUPLE' '<' type (',' type)* '>'
    | container='VECTOR' '<' type ',' INTEGER '>'
    | qualifiedName
    | STRING
    ;

describe
    : ('DESCRIBE' | 'DESC')
      ( cluster='CLUSTER'
      | full='FULL'? schema='SCHEMA'
      | plural=('KEYSPACES' | 'TABLES' | 'COLUMNFAMILIES' | 'TYPES' | 'FUNCTIONS' | 'AGGREGATES' | 'SOURCES')
      | only='ONLY'? keyspace='KEYSPACE' name?
      | kind=('TABLE' | 'COLUMNFAMILY' | 'INDEX' | 'TYPE' | 'FUNCTION' | 'AGGREGATE' | 'SOURCE') qualifiedName
      | 'MATERIALIZED' kind='VIEW' qualifiedName
      | qualifiedName
      )
      ('WITH' internals='INTERNALS')?
    ;

// Roles

roleStatement
    : 'CREATE' 'ROLE' ifNotExists? role ('WITH' roleOption ('AND' roleOption)*)?                      # createRole
    | 'ALTER' 'ROLE' ifExists? role ('WITH' roleOption ('AND' roleOption)*)?                          # alterRole
    | 'CREATE' 'USER' ifNotExists? role userOptions                                                   # createUser
    | 'ALTER' 'USER' ifExists? role userOptions                                                       # alterUser
    | 'DROP' ('ROLE' | isUser='USER') ifExists? role                                                  # dropRole
    | 'GRANT' permissions 'ON' resource 'TO' role                                                     # grant
    | 'REVOKE' permissions 'ON' resource 'FROM' role                                                  # revoke
    | 'GRANT' role 'TO' role                                                                          # grantRole
    | 'REVOKE' role 'FROM' role                                                                       # revokeRole
    | 'LIST' 'ROLES' ('OF' role)? direct='NORECURSIVE'?                                               # listRoles
    | 'LIST' 'USERS'                                                                                  # listUsers
    | 'LIST' permissions ('ON' resource)? ('OF' role)? direct='NORECURSIVE'?                          # listPermissions
    ;

role        : name | STRING ;
userOptions : ('WITH' hashed='HASHED'? 'PASSWORD' STRING)? (superuser='SUPERUSER' | ordinary='NOSUPERUSER')? ;

roleOption
    : hashed='HASHED'? option='PASSWORD' '=' STRING
    | option=('LOGIN' | 'SUPERUSER') '=' BOOLEAN
    | option='OPTIONS' '=' constantMap
    | 'ACCESS' ('TO' | 'FROM') ('ALL' ('DATACENTERS' | 'CIDRS') | option=('DATACENTERS' | 'CIDRS') primary)
    ;

permissions : 'ALL' 'PERMISSIONS'? | permission 'PERMISSION'? (',' permission 'PERMISSION'?)* 'PERMISSIONS'? ;

permission
    : 'CREATE' | 'ALTER' | 'DROP' | 'SELECT' | 'MODIFY' | 'AUTHORIZE' | 'DESCRIBE' | 'EXECUTE' | 'UNMASK'
    | 'SELECT_MASKED'
    ;

resource
    : 'ALL' kind=('KEYSPACES' | 'ROLES' | 'MBEANS')
    | 'ALL' kind='TABLES' 'IN' 'KEYSPACE' name
    | 'ALL' kind='FUNCTIONS' ('IN' 'KEYSPACE' name)?
    | kind='KEYSPACE' name
    | kind='ROLE' role
    | kind='FUNCTION' qualifiedName '(' (type (',' type)*)? ')'
    | kind=('MBEAN' | 'MBEANS') STRING
    | tableWord? qualifiedName
    ;

// Expressions: terms and selectors alike. A chain is flat, and its builder applies precedence.

expression : operand (operators+=('+' | '-' | '*' | '/' | '%') operand)* ;
operand    : negated='-'? ('(' type ')')? primary ;

primary
    : constant
    | NULL
    | marker
    | open='[' (expression (',' expression)*)? ']'
    | open='{' (entry (',' entry)*)? '}'
    | open='(' expression (',' expression)* ')' ('.' name access*)?
    | (call | name) access*
    ;

entry    : key=expression (':' value=expression)? ;
access   : '.' name | '[' (from=expression (range='..' to=expression?)? | range='..' to=expression) ']' ;
call     : (qualifiedName | 'TOKEN') '(' (star='*' | expression ('AS' type | (',' expression)*))? ')' ;
marker   : '?' | ':' name ;
constant : STRING | INTEGER | FLOAT | BOOLEAN | UUID | HEX | DURATION | ISO_DURATION | NOT_FINITE ;

names         : '(' name (',' name)* ')' ;
qualifiedName : name ('.' name)? ;
name          : IDENTIFIER | QUOTED_NAME | unreserved ;

unreserved
    : 'ACCESS' | 'AGGREGATE' | 'AGGREGATES' | 'ALL' | 'ANALYZE' | 'ANN' | 'AS' | 'BETWEEN' | 'CHECK' | 'CIDRS'
    | 'CLUSTER' | 'CLUSTERING' | 'COLUMNFAMILIES' | 'COMPACT' | 'CONTAINS' | 'COUNTER' | 'CUSTOM' | 'DATACENTERS'
    | 'DEFAULT' | 'DISTINCT' | 'EXISTS' | 'EXPLAIN' | 'FILTERING' | 'FROZEN' | 'FUNCTION' | 'FUNCTIONS' | 'GLOBAL'
    | 'GROUP' | 'HASHED' | 'IDENTITY' | 'INTERNALS' | 'JSON' | 'KEY' | 'KEYS' | 'KEYSPACES' | 'LIKE' | 'LIST' | 'LOGIN'
    | 'MAP' | 'MASKED' | 'MBEAN' | 'MBEANS' | 'NOSUPERUSER' | 'ONLY' | 'OPTIONS' | 'PARTITION' | 'PASSWORD' | 'PER'
    | 'PERMISSION' | 'PERMISSIONS' | 'REBUILD' | 'REPLACE' | 'ROLE' | 'ROLES' | 'SELECT_MASKED' | 'SOURCE' | 'SOURCES'
    | 'STALE' | 'STATIC' | 'STORAGE' | 'SUPERUSER' | 'TABLES' | 'TIMESTAMP' | 'TOPIC' | 'TRIGGER' | 'TTL' | 'TUPLE'
    | 'TYPE' | 'TYPES' | 'UNMASK' | 'UNSET' | 'USER' | 'USERS' | 'VALUES' | 'VECTOR'
    ;

// Tokens

NULL        : 'NULL' ;
BOOLEAN     : 'TRUE' | 'FALSE' ;
NOT_FINITE  : '-'? ('NAN' | 'INFINITY') ;
STRING      : OPEN_STRING '\'' | OPEN_DOLLARS '$$' ;
QUOTED_NAME : '"' (~'"' | '""')+ '"' ;
INTEGER     : WHOLE ;
FLOAT       : WHOLE ('.' DIGIT*)? ('E' [+-]? DIGIT+)? ;
HEX         : '0X' NIBBLE* ;
UUID        : QUAD QUAD '-' QUAD '-' QUAD '-' QUAD '-' QUAD QUAD QUAD ;

// TextStream shows the micro sign as U+0001.
DURATION : '-'? (DIGIT+ ('Y' | 'MO' | 'W' | 'D' | 'H' | 'M' | 'S' | [MUN\u0001] 'S'))+ ;

ISO_DURATION options { caseInsensitive = false; }
    : '-'? 'P' ((DIGIT+ [YMD])+ ('T' (DIGIT+ [HMS])*)? | 'T' (DIGIT+ [HMS])+ | DIGIT+ 'W')
    | '-'? 'P' PAIR PAIR '-' PAIR '-' PAIR 'T' PAIR ':' PAIR ':' PAIR
    ;

IDENTIFIER : [A-Z] [A-Z0-9_]* ;

// The 1 of "[1..3]" is not the float "1.".
BEFORE_RANGE
    : WHOLE '..' { _input.seek(_input.index() - 2); setCharPositionInLine(getCharPositionInLine() - 2); }
      -> type(INTEGER)
    ;

SPACE   : [ \t\r\n]+ -> skip ;
COMMENT : (('--' | '//') ~[\r\n]* | OPEN_COMMENT '/') -> skip ;

// Takes the rest of the text, which would otherwise be scanned again from each opening mark.
UNCLOSED   : (OPEN_STRING | OPEN_DOLLARS '$'? | '"' (~'"' | '""')* | '/*' COMMENT_TEXT '*'*) EOF ;
UNEXPECTED : . ;

fragment OPEN_STRING  : '\'' (~'\'' | '\'\'')* ;
fragment OPEN_DOLLARS : '$$' ('$'? ~'$')* ;
fragment OPEN_COMMENT : '/*' COMMENT_TEXT '*'+ ;
fragment COMMENT_TEXT : (~'*' | '*'+ ~[*/])* ;
fragment WHOLE        : '-'? DIGIT+ ;
fragment PAIR         : DIGIT DIGIT ;
fragment QUAD         : NIBBLE NIBBLE NIBBLE NIBBLE ;
fragment DIGIT        : [0-9] ;
fragment NIBBLE       : [0-9A-F] ;

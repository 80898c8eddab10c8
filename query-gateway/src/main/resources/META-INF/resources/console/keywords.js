// CQL's words. A test holds the keywords to the server's grammar.

const words = (text) => new Set(text.trim().split(/\s+/));

export const RESERVED = words(`
  add allow alter and apply asc authorize batch begin by columnfamily create delete desc describe drop entries
  execute from full grant if in index insert into is keyspace limit materialized modify norecursive not of on or
  order primary rename revoke schema select set table to token truncate unlogged update use using view where with
`);

export const UNRESERVED = words(`
  access aggregate aggregates all analyze ann as between check cidrs cluster clustering columnfamilies compact
  contains counter custom datacenters default distinct exists explain filtering frozen function functions global
  group hashed identity internals json key keys keyspaces like list login map masked mbean mbeans nosuperuser only
  options partition password per permission permissions rebuild replace role roles select_masked source sources
  stale static storage superuser tables timestamp topic trigger ttl tuple type types unmask unset user users values
  vector
`);

export const CONSTANTS = words("false infinity nan null true");

export const TYPES = words(`
  ascii bigint blob boolean counter date decimal double duration float frozen inet int list map set smallint text time
  timestamp timeuuid tinyint tuple uuid varchar varint
`);

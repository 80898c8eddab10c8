package io.manto.cql.parser;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;

/** Features of Cassandra that are recognised only to be refused by name. */
enum Unsupported {
    FUNCTION("User-defined functions"),
    AGGREGATE("User-defined aggregates"),
    TRIGGER("Triggers"),
    IDENTITY("Certificate identities"),
    VECTOR("Vector types and ANN ordering"),
    CUSTOM_TYPE("Custom types named by a Java class"),
    COMPACT_STORAGE("COMPACT STORAGE tables"),
    MASK("Column masks"),
    MBEAN("Permissions on MBeans"),
    ROLE_OPTIONS("Custom role OPTIONS"),
    ROLE_ACCESS("Roles limited to DATACENTERS or CIDRS");

    private final String feature;

    Unsupported(String feature) {
        this.feature = feature;
    }

    MantoException refusal() {
        return ErrorCode.INVALID.exception("%s are not supported by Manto", feature);
    }
}

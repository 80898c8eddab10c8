package io.manto.cql.function;

import io.manto.core.type.CqlType;
import java.util.List;

/** One overload of a scalar function, an operator or an aggregate. */
public interface Signature {
    List<CqlType> parameterTypes();

    CqlType returnType();
}

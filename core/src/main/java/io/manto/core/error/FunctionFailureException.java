package io.manto.core.error;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** {@link ErrorCode#FUNCTION_FAILURE}, with the signature that the native protocol reports. */
public final class FunctionFailureException extends MantoException {
    private static final long serialVersionUID = 1;

    private final String function;
    private final ImmutableList<String> argumentTypes;

    public FunctionFailureException(String function, List<String> argumentTypes, String message) {
        super(ErrorCode.FUNCTION_FAILURE, message);
        this.function = function;
        this.argumentTypes = ImmutableList.copyOf(argumentTypes);
    }

    /** Every function is a built-in one. */
    public String keyspace() {
        return "system";
    }

    public String function() {
        return function;
    }

    public List<String> argumentTypes() {
        return argumentTypes;
    }
}

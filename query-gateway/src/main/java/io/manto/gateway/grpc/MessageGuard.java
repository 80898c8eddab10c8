package io.manto.gateway.grpc;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.WireFormat;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor.Marshaller;
import io.grpc.MethodDescriptor.PrototypeMarshaller;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.StatusRuntimeException;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.gateway.frontend.LargeRequests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/**
 * Refuses a request that is malformed or has too many values, before it is parsed. Two bytes on the wire can become an
 * object of fifty, so a limit on bytes alone does not protect the heap.
 */
public final class MessageGuard<Q, R> implements Marshaller<Q>, ServerCallHandler<Q, R> {
    private static final int LEAST_BYTES_OF_A_VALUE = 2;
    private static final int PROTOBUF_NESTING = 100;

    private final PrototypeMarshaller<Q> parser;
    private final ServerCallHandler<Q, R> handler;
    private final Descriptor type;
    /** Stands in for a refused request, since Vert.x does not answer a call whose parser throws. */
    private final Q refused;

    private MessageGuard(ServerMethodDefinition<Q, R> method) {
        parser = (PrototypeMarshaller<Q>) method.getMethodDescriptor().getRequestMarshaller();
        handler = method.getServerCallHandler();
        Message prototype = (Message) Objects.requireNonNull(parser.getMessagePrototype());
        type = prototype.getDescriptorForType();
        refused = parser.getMessageClass().cast(prototype.newBuilderForType().build());
    }

    public static ServerServiceDefinition around(ServerServiceDefinition service) {
        List<ServerMethodDefinition<?, ?>> methods = service.getMethods().stream()
                .<ServerMethodDefinition<?, ?>>map(MessageGuard::around)
                .toList();
        ServiceDescriptor.Builder descriptor = ServiceDescriptor.newBuilder(
                        service.getServiceDescriptor().getName())
                .setSchemaDescriptor(service.getServiceDescriptor().getSchemaDescriptor());
        methods.forEach(method -> descriptor.addMethod(method.getMethodDescriptor()));
        ServerServiceDefinition.Builder guarded = ServerServiceDefinition.builder(descriptor.build());
        methods.forEach(guarded::addMethod);
        return guarded.build();
    }

    private static <Q, R> ServerMethodDefinition<Q, R> around(ServerMethodDefinition<Q, R> method) {
        MessageGuard<Q, R> guard = new MessageGuard<>(method);
        return ServerMethodDefinition.create(
                method.getMethodDescriptor().toBuilder()
                        .setRequestMarshaller(guard)
                        .build(),
                guard);
    }

    @Override
    public InputStream stream(Q request) {
        return parser.stream(request);
    }

    @Override
    public Q parse(InputStream stream) {
        try {
            if (stream.available() <= Limits.GRPC_VALUES * LEAST_BYTES_OF_A_VALUE) {
                return parser.parse(stream);
            }
            byte[] bytes = stream.readAllBytes();
            return countValues(CodedInputStream.newInstance(bytes), type, 0) > Limits.GRPC_VALUES
                    ? refused
                    : parser.parse(new ByteArrayInputStream(bytes));
        } catch (IOException | StatusRuntimeException malformed) {
            return refused;
        }
    }

    /** Counts all but the single scalar fields, which take no object of their own beyond their bytes. */
    private static int countValues(CodedInputStream in, Descriptor message, int depth) throws IOException {
        if (depth > PROTOBUF_NESTING) {
            throw new IOException("Nested too deeply");
        }
        int count = 0;
        for (int tag = in.readTag(); tag != 0 && count <= Limits.GRPC_VALUES; tag = in.readTag()) {
            FieldDescriptor field = message.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
            int wireType = WireFormat.getTagWireType(tag);
            if (wireType == WireFormat.WIRETYPE_START_GROUP) {
                throw new IOException("No request has a group");
            }
            if (field != null
                    && field.getType() == FieldDescriptor.Type.MESSAGE
                    && wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                int outerLimit = in.pushLimit(in.readRawVarint32());
                count += 1 + countValues(in, field.getMessageType(), depth + 1);
                in.popLimit(outerLimit);
            } else {
                count += field == null || field.isRepeated() ? 1 : 0;
                in.skipField(tag);
            }
        }
        return count;
    }

    @Override
    public ServerCall.Listener<Q> startCall(ServerCall<Q, R> call, Metadata headers) {
        UntilRefused listener = new UntilRefused(call, handler.startCall(call, headers));
        Doorways.whenRefused(() -> listener.refuse(LargeRequests.refusal()));
        return listener;
    }

    private final class UntilRefused extends SimpleForwardingServerCallListener<Q> {
        private final ServerCall<Q, R> call;
        private boolean closed;

        UntilRefused(ServerCall<Q, R> call, ServerCall.Listener<Q> listener) {
            super(listener);
            this.call = call;
        }

        void refuse(MantoException cause) {
            if (!closed) {
                closed = true;
                super.onCancel();
                StatusRuntimeException refusal = Responses.toStatus(cause);
                call.close(refusal.getStatus(), refusal.getTrailers());
            }
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public void onMessage(Q request) {
            if (request == refused) {
                refuse(ErrorCode.INVALID.exception(
                        "The message is not a valid %s, or has over %d values", type.getName(), Limits.GRPC_VALUES));
            } else if (!closed) {
                super.onMessage(request);
            }
        }

        @Override
        public void onHalfClose() {
            if (!closed) {
                super.onHalfClose();
            }
        }
    }
}

package com.example.services;

import com.example.tasks.Sql;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import java.io.InputStream;

/** A gRPC method behind an interceptor. */
final class Rpc implements ServerInterceptor, MethodDescriptor.Marshaller<String> {
  static void run() throws Exception {
    Rpc rpc = new Rpc();
    MethodDescriptor<String, String> find =
        MethodDescriptor.newBuilder(rpc, rpc)
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("shop.Orders/Find")
            .build();
    ServerServiceDefinition orders =
        ServerServiceDefinition.builder("shop.Orders")
            .addMethod(
                find,
                ServerCalls.asyncUnaryCall(
                    (request, answer) -> {
                      Sql.select("grpc");
                      answer.onNext("found");
                      answer.onCompleted();
                    }))
            .build();
    InProcessServerBuilder.forName("shop").addService(orders).intercept(rpc).build().start();
    Channel channel = InProcessChannelBuilder.forName("shop").build();
    for (int round = 0; round < 2; round++) {
      ClientCalls.blockingUnaryCall(channel, find, CallOptions.DEFAULT, "");
    }
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    Sql.select("grpc");
    return next.startCall(call, headers);
  }

  @Override
  public InputStream stream(String message) {
    return InputStream.nullInputStream();
  }

  @Override
  public String parse(InputStream bytes) {
    return "";
  }
}

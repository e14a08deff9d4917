# The JDK has a class of this name, but Android has none.
.class public interface abstract Ljavax/security/sasl/SaslClient;
.super Ljava/lang/Object;

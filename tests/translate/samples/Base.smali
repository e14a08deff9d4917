.class public abstract Lsample/Base;
.super Ljava/lang/Thread;

.field protected count:I

.method public abstract start()V
.end method

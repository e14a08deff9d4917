.class public Lsample/Sample;
.super Lsample/Base;
.source "Sample.java"

.method public static absolute(I)I
    .locals 0
    .line 10
    if-gez p0, :done
    .line 11
    neg-int p0, p0
    :done
    .line 12
    return p0
.end method

# Nothing in the loop can throw, so compilers give the monitor no handler.
.method public static countDown(Ljava/lang/Object;I)V
    .locals 0
    monitor-enter p0
    :again
    if-eqz p1, :done
    add-int/lit8 p1, p1, -1
    goto :again
    :done
    monitor-exit p0
    return-void
.end method

.method public static main([Ljava/lang/String;)V
    .locals 2
    const v0, 30000
    const/4 v1, 2
    :again
    invoke-static {p0, v1}, Lsample/Sample;->countDown(Ljava/lang/Object;I)V
    add-int/lit8 v0, v0, -1
    if-nez v0, :again
    return-void
.end method

.method public static retryForever()V
    .locals 1
    :again
    const/4 v0, 0
    throw v0
    :end
    .catchall {:again .. :end} :again
.end method

# R8 leaves such stubs of the platform's classes in an app.
.class public Landroid/app/Activity;
.super Ljava/lang/Object;

.method static constructor <clinit>()V
    .locals 1
    const/4 v0, 0
    throw v0
.end method

#include "blame/blame.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "translate/translate.h"
#include "unit/package/test_apk.h"

namespace capuchin::blame {
namespace {

StackFrame in_app(const char* method, int line) {
  return {.class_name = "a.Main", .method = method, .line = line, .in_apk = true};
}

// What a process has met that called Android on line 2 of `open`.
Gap gap_in_open(std::string thrown = "") {
  return {.what = "a missing part",
          .is_missing_part = true,
          .frames = {{.class_name = "android.os.Part", .method = "ask"}, in_app("open", 2)},
          .thrown = std::move(thrown)};
}

// Whether the crash is the runtime's, if the blocks with these lines have run.
bool comes_of(const Gap& gap, const Thrown& crash, const std::string& smali,
              const std::set<std::uint32_t>& lines) {
  const TemporaryFolder folder;
  const std::string dex = testing::assembled(smali);
  const translate::Request request{.dex_images = {as_bytes(dex)},
                                   .platform_index = INPUTS "/platform.index",
                                   .redirects = folder.path() / "redirects.txt",
                                   .cache_folder = folder.path()};
  write_file(request.redirects, "");
  const translate::ProbeTable probes = translate::translate_app(request).probes;
  Bytes hits(probes.probe_count());
  for (std::uint32_t i = 0; i < probes.probe_count(); ++i) {
    const auto has_run = [&](std::uint32_t line) { return lines.contains(line); };
    hits[i] = std::ranges::any_of(probes.probe_at(i).lines, has_run) ? 1 : 0;
  }
  const Blame blame(request.dex_images, request.platform_index, probes);
  return blame.cause_of(crash, {&gap, 1}, hits).has_value();
}

// R8 has merged three tasks. Variant 0 sets `map`, and is made only if the part is there. Variant 1
// sets `title`, and is made but does not run. Variant 2 runs.
constexpr auto merged_tasks = R"(.class La/Main;
.super Ljava/lang/Object;
.field static map:Ljava/lang/String;
.field static title:Ljava/lang/String;
.method static open()V
.registers 2
.line 1
new-instance v0, La/Task;
const/4 v1, 1
invoke-direct {v0, v1}, La/Task;-><init>(TYPE)V
new-instance v0, La/Task;
const/4 v1, 2
invoke-direct {v0, v1}, La/Task;-><init>(TYPE)V
.line 2
invoke-static {}, Landroid/os/Part;->ask()Z
move-result v0
if-eqz v0, :end
.line 3
new-instance v0, La/Task;
const/4 v1, 0
invoke-direct {v0, v1}, La/Task;-><init>(TYPE)V
:end
.line 4
return-void
.end method
.method static use()V
.registers 1
.line 5
sget-object v0, La/Main;->map:Ljava/lang/String;
invoke-virtual {v0}, Ljava/lang/String;->trim()Ljava/lang/String;
.line 6
sget-object v0, La/Main;->title:Ljava/lang/String;
invoke-virtual {v0}, Ljava/lang/String;->trim()Ljava/lang/String;
return-void
.end method
.class La/Task;
.super Ljava/lang/Object;
.implements Ljava/lang/Runnable;
.field final synthetic a:TYPE
.method constructor <init>(TYPE)V
.registers 2
.line 10
PUT p1, p0, La/Task;->a:TYPE
return-void
.end method
.method public run()V
.registers 3
.line 11
const-string v1, "set"
GET v0, p0, La/Task;->a:TYPE
packed-switch v0, :table
.line 12
return-void
:map
.line 13
sput-object v1, La/Main;->map:Ljava/lang/String;
return-void
:title
.line 14
sput-object v1, La/Main;->title:Ljava/lang/String;
return-void
:table
.packed-switch 0
:map
:title
.end packed-switch
.end method
)";

TEST(Blame, TellsTheVariantsOfAMergedClassApart) {
  for (const auto& [type, suffix] : {std::pair{"I", ""}, {"B", "-byte"}}) {
    const std::string smali = replaced(
        replaced(replaced(merged_tasks, "TYPE", type), "PUT", fmt::format("iput{}", suffix)), "GET",
        fmt::format("iget{}", suffix));
    const auto null_comes_of_gap = [&](int line) {
      const Thrown crash{"java.lang.NullPointerException",
                         "Cannot invoke \"String.trim()\"",
                         {in_app("use", line)}};
      return comes_of(gap_in_open(), crash, smali, {1, 4, 5, 10, 11, 12});
    };
    EXPECT_TRUE(null_comes_of_gap(5)) << type;
    EXPECT_FALSE(null_comes_of_gap(6)) << type;
  }
}

// The gap's exception passes a `finally`, and goes to `first`. Another of its class goes to
// `second`.
constexpr auto caught_errors = R"(.class La/Main;
.super Ljava/lang/Object;
.field static first:Ljava/lang/Throwable;
.field static second:Ljava/lang/Throwable;
.method static open()V
.registers 1
.line 2
:start
invoke-static {}, Landroid/os/Part;->ask()Z
:end
.catchall {:start .. :end} :finally
return-void
:finally
.line 3
move-exception v0
throw v0
.end method
.method static start()V
.registers 1
.line 4
:open
invoke-static {}, La/Main;->open()V
:other
.catchall {:open .. :other} :first
.line 5
invoke-static {}, Landroid/os/Other;->ask()Z
:end
.catchall {:other .. :end} :second
return-void
:first
.line 6
move-exception v0
sput-object v0, La/Main;->first:Ljava/lang/Throwable;
goto :other
:second
.line 7
move-exception v0
sput-object v0, La/Main;->second:Ljava/lang/Throwable;
return-void
.end method
.method static use()V
.registers 1
.line 8
sget-object v0, La/Main;->first:Ljava/lang/Throwable;
check-cast v0, Ljava/lang/Exception;
.line 9
sget-object v0, La/Main;->second:Ljava/lang/Throwable;
check-cast v0, Ljava/lang/Exception;
return-void
.end method
)";

TEST(Blame, FollowsAFailedCastToWhereTheExceptionWasCaught) {
  Gap gap = gap_in_open("java.lang.LinkageError");
  gap.frames.push_back(in_app("start", 4));
  const auto cast_comes_of_gap = [&](int line) {
    const Thrown crash{"java.lang.ClassCastException",
                       "class java.lang.LinkageError cannot be cast to class java.lang.Exception "
                       "(both are in Java)",
                       {in_app("use", line)}};
    return comes_of(gap, crash, caught_errors, {2, 3, 4, 5, 6, 7, 8});
  };
  EXPECT_TRUE(cast_comes_of_gap(8));
  EXPECT_FALSE(cast_comes_of_gap(9));
}

}  // namespace
}  // namespace capuchin::blame

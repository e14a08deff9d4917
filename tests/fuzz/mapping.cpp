#include "package/mapping.h"

#include "fuzz/target.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() {
  return {R"map(# {"id":"com.android.tools.r8.mapping","version":"2.2"}
# pg_map_id: 5b46fdc
org.example.Edit -> a.a:
# {"id":"sourceFile","fileName":"Editing.kt"}
    int count -> a
    1:3:void open():10:12 -> a
    4:5:int org.example.Sums.share(int):70 -> a
    4:5:void save():41 -> a
      # {"id":"com.android.tools.r8.rewriteFrame","conditions":["throws(Ljava/lang/NullPointerException;)"],"actions":["removeInnerFrames(1)"]}
    6:6:void close():0 -> a
      # {"id":"com.android.tools.r8.outlineCallsite","positions":{"1":20},"outline":"La/c;a()V"}
    20:20:void close():55 -> a
    void plain() -> b
      # {"id":"com.android.tools.r8.synthesized"}
org.example.Refusal -> a.b:
org.example.Edit$$Outline -> a.c:
    1:1:void m():0 -> a
      # {"id":"com.android.tools.r8.outline"}
)map"};
}

void feed(std::string_view input) {
  const Mapping mapping(InputFile(input).path());
  for (const int line : {0, 1, 2, 4, 6, INT32_MAX}) {
    const std::vector<StackFrame> frames{{"a.a", "a", "", line, true},
                                         {"a.c", "a", "", 1, true},
                                         {"a.a", "a", "", line, true},
                                         {"a.a", "b", "", line, true}};
    for (const StackFrame& frame : frames) {
      require(!mapping.origins_of(frame, mapping.methods_of(frame.class_name)).empty(),
              "a frame has an origin");
    }
    mapping.retraced(
        {.chain = {{"java.lang.NullPointerException", "a.b", frames}, {"a.b", "", frames}}});
  }
}

}  // namespace capuchin::fuzz

#include "analysis/callbacks/discovery.h"

#include <algorithm>

#include "base/fingerprint.h"
#include "dex/access.h"
#include "dex/code/scan.h"
#include "dex/supertypes.h"

namespace capuchin::analysis {
namespace {

// The languages' own libraries call equals, compare and the like, which are no events. Their tasks
// are, and so are Compose's listeners.
bool may_declare_callbacks(std::string_view type) {
  if (type.starts_with("Ljava/")) return type == "Ljava/lang/Runnable;";
  return !type.starts_with("Lkotlin") || type == "Lkotlin/jvm/functions/Function0;";
}

class Discovery {
 public:
  Discovery(const symbolic::Program& program, const OwnCode& own, const dex::ClassSource& platform)
      : hierarchy_(program.hierarchy()), own_(own), platform_(platform) {
    for (const dex::ClassDef& owner : hierarchy_.app_classes()) {
      if (!own.has(owner.type)) add_calls_of(owner);
    }
  }

  // Those of the framework, nearest first.
  std::vector<std::string_view> supertypes_of(std::string_view type) const {
    std::vector<std::string_view> all = dex::supertypes_of(type, hierarchy_);
    // What a thread runs seldom ends.
    if (std::ranges::count(all, "Ljava/lang/Thread;") > 0) return {};
    std::erase_if(all, [&](auto each) { return own_.has(each) || !may_declare_callbacks(each); });
    return all;
  }

  bool is_called(const dex::MemberRef& method) const {
    if (platform_.header(method.owner))
      return (platform_.member_access(method).value_or(0) & called_by_platform) != 0;
    const dex::ClassDef* owner = hierarchy_.app_class(method.owner);
    return owner != nullptr &&
           library_calls_.contains(fingerprint(method.name, method.descriptor)) &&
           std::ranges::count(owner->methods, method, &dex::MethodDef::ref) > 0;
  }

  bool is_of_any_object(dex::MemberRef method) const {
    method.owner = "Ljava/lang/Object;";
    return platform_.member_access(method).has_value();
  }

 private:
  void add_calls_of(const dex::ClassDef& owner) {
    for (const dex::MethodDef& method : owner.methods) {
      for (const dex::DecodedInstruction& each : dex::instructions_of(*owner.file, method)) {
        const dex::Instruction& call = each.instruction;
        if (call.op == dex::Op::invoke_virtual || call.op == dex::Op::invoke_interface)
          library_calls_.insert(fingerprint(call.member.name, call.member.descriptor));
      }
    }
  }

  const dex::Hierarchy& hierarchy_;
  const OwnCode& own_;
  const dex::ClassSource& platform_;
  std::unordered_set<Fingerprint> library_calls_;
};

bool may_be_called(const dex::MethodDef& method) {
  return method.code_offset != 0 && !method.ref.name.starts_with('<') &&
         (method.access & (dex::access::is_static | dex::access::is_private)) == 0;
}

bool takes_what_was_clicked(const dex::MemberRef& method) {
  return method.descriptor.starts_with("(Landroid/view/View;)") ||
         method.descriptor.starts_with("(Landroid/view/MenuItem;)");
}

}  // namespace

std::vector<FoundCallback> discover_callbacks(const symbolic::Program& program, const OwnCode& own,
                                              const dex::ClassSource& platform,
                                              const std::set<std::string, std::less<>>& handlers) {
  const Discovery discovery(program, own, platform);
  std::vector<FoundCallback> found;
  for (const dex::ClassDef& owner : program.hierarchy().app_classes()) {
    if (!own.has(owner.type)) continue;
    const std::vector<std::string_view> supertypes = discovery.supertypes_of(owner.type);
    for (const dex::MethodDef& method : owner.methods) {
      const dex::MemberRef& ref = method.ref;
      if (!may_be_called(method) || discovery.is_of_any_object(ref)) continue;
      const auto declaring = std::ranges::find_if(supertypes, [&](std::string_view type) {
        return discovery.is_called({type, ref.name, ref.descriptor});
      });
      if (declaring != supertypes.end()) {
        found.push_back({&method, *declaring});
      } else if (handlers.contains(ref.name) && takes_what_was_clicked(ref)) {
        found.push_back({&method, {}});
      }
    }
  }
  return found;
}

}  // namespace capuchin::analysis

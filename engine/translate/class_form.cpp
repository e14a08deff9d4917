#include "translate/class_form.h"

#include <utility>

#include "dex/access.h"

namespace capuchin::translate {

MethodForm empty_method(const dex::MethodDef& definition) {
  dex::Code code = dex::empty_code(definition, 0);
  code.layout = {code.add_block({.instructions = {{.op = dex::Op::return_from}}})};
  return {.definition = definition, .code = std::move(code)};
}

MethodForm& initialiser_of(ClassForm& form) {
  const dex::MemberRef ref{form.definition.type, "<clinit>", "()V"};
  for (MethodForm& method : form.methods) {
    if (method.definition.ref == ref) return method;
  }
  return form.methods.emplace_back(empty_method({.ref = ref, .access = dex::access::is_static}));
}

}  // namespace capuchin::translate

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dex/code/code.h"
#include "translate/emit/class_context.h"

namespace capuchin::translate {

// A private static method that holds a piece of one that is too long for the JVM.
struct MethodPart {
  std::string name;
  std::string_view descriptor;
  Output code;
};

struct WrittenMethod {
  Output code;  // The content of its Code attribute.
  std::vector<MethodPart> parts;
};

// The names of its parts, if it needs any, start with `part_prefix`.
// Throws InvalidCode or DoesNotFit.
WrittenMethod write_method(const ClassContext& context, dex::Code code,
                           std::string_view part_prefix);

// Code that throws VerifyError, as a method that Android's verifier rejects does.
WrittenMethod write_failing_method(ConstantPool& pool, const dex::MethodDef& method,
                                   std::string_view reason);

}  // namespace capuchin::translate

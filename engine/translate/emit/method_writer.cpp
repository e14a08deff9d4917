#include "translate/emit/method_writer.h"

#include "dex/access.h"
#include "dex/descriptor.h"
#include "translate/emit/body_writer.h"
#include "translate/emit/split_method.h"

namespace capuchin::translate {
namespace {

std::optional<Output> write_whole(const ClassContext& context, const dex::Code& code) {
  const AnalysedCode method(code);
  for (const Jumps jumps : {Jumps::near, Jumps::far}) {
    Assembler out(context.pool, jumps);
    BodyWriter body(context, method, out);
    for (const auto& [where, type] : code.parameters) {
      body.instructions().local(where, kind_of(type.front()));
    }
    body.write(code.layout, [&](std::optional<Kind> kind) { write_plain_return(out, kind); });
    if (std::optional<Output> written = out.finish()) return written;
  }
  return std::nullopt;
}

}  // namespace

WrittenMethod write_method(const ClassContext& context, dex::Code code,
                           std::string_view part_prefix) {
  if (std::optional<Output> whole = write_whole(context, code)) return {.code = std::move(*whole)};
  return split_method(context, std::move(code), part_prefix);
}

WrittenMethod write_failing_method(ConstantPool& pool, const dex::MethodDef& method,
                                   std::string_view reason) {
  constexpr std::string_view error = "Ljava/lang/VerifyError;";
  Assembler out(pool, Jumps::near);
  if ((method.access & dex::access::is_static) == 0) out.new_local(Kind::reference);
  for (const std::string_view type : dex::Prototype(method.ref.descriptor).parameters) {
    out.new_local(kind_of(type.front()));
  }
  out.op(Bytecode::new_object, 1, pool.type(error));
  out.op(Bytecode::dup, 1);
  out.push_string(fmt::format("Capuchin could not translate this method: {}", reason));
  out.invoke(Bytecode::invokespecial, {error, "<init>", "(Ljava/lang/String;)V"});
  out.op(Bytecode::athrow, -1);
  std::optional<Output> code = out.finish();
  if (!code) throw DoesNotFit("a method has too many parameters");
  return {.code = std::move(*code)};
}

}  // namespace capuchin::translate

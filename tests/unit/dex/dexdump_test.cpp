// Prints a real library as dexdump does. Each line must be the start of dexdump's.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "base/file.h"
#include "base/process.h"
#include "dex/class_def.h"
#include "dex/code/code_item.h"
#include "dex/code/instruction.h"
#include "dex/descriptor.h"

namespace capuchin::dex {
namespace {

using Lines = std::vector<std::string>;

std::string argument_list(const Instruction& call) {
  std::vector<std::string_view> types(call.operands.size(), "I");
  if (is_invoke(call.op))
    std::ranges::copy(Prototype(call.member.descriptor).parameters,
                      types.begin() + (call.has_receiver() ? 1 : 0));
  Lines registers;
  for (std::size_t i = 0; i < types.size(); ++i) {
    registers.push_back(fmt::format("v{}", call.operands[i]));
    if (is_wide(types[i].front())) registers.push_back(fmt::format("v{}", call.operands[i] + 1));
  }
  return fmt::format("{{{}}}", fmt::join(registers, ", "));
}

Lines registers_of(const Instruction& instruction, Format format) {
  const Op op = instruction.op;
  if (is_invoke(op) || op == Op::filled_new_array) return {argument_list(instruction)};
  Lines registers;
  const bool in_place = op == Op::check_cast || (is_binary(op) && format == Format::f12x);
  if (instruction.result && !in_place) registers.push_back(fmt::format("v{}", *instruction.result));
  for (const Register each : instruction.operands) registers.push_back(fmt::format("v{}", each));
  if (op == Op::array_put || op == Op::instance_put) {
    std::ranges::rotate(registers, registers.end() - 1);
  }
  return registers;
}

// What follows the registers, where dexdump's form of it can be foreseen.
std::string last_operand(const DecodedInstruction& decoded, Format format) {
  using enum Format;
  const Instruction& instruction = decoded.instruction;
  const MemberRef& member = instruction.member;
  if (is_if(instruction.op) || instruction.op == Op::jump) {
    return fmt::format("{:04x} ", decoded.targets.at(0));
  }
  if (!member.owner.empty()) {
    return fmt::format("{}.{}:{} ", member.owner, member.name, member.descriptor);
  }
  if (instruction.op == Op::const_string) {
    const auto end = std::ranges::find_if(instruction.text, [](char c) { return c < ' '; });
    return "\"" + std::string(instruction.text.begin(), end);
  }
  if (format == f21h && instruction.type == 'J')
    return fmt::format("#long {} ", instruction.literal);
  if (format == f11n || format == f21s || format == f21h || format == f22b || format == f22s) {
    return fmt::format("#int {} ", instruction.literal);
  }
  if (format == f31i) {
    return fmt::format("#float {:g} ", std::bit_cast<float>(static_cast<int>(instruction.literal)));
  }
  if (format == f51l)
    return fmt::format("#double {:g} ", std::bit_cast<double>(instruction.literal));
  return instruction.op == Op::fill_array_data ? "" : std::string(instruction.text);
}

void print_code(Lines& lines, const DexFile& file, const CodeItem& item) {
  lines.push_back(fmt::format("registers     : {}", item.register_count));
  for (const DecodedInstruction& decoded : decode(file, item.units)) {
    const Opcode& info = opcode(decoded.opcode);
    Lines operands = registers_of(decoded.instruction, info.format);
    if (std::string last = last_operand(decoded, info.format); !last.empty())
      operands.push_back(last);
    lines.push_back(fmt::format("{:04x}: {}{}{}", decoded.instruction.address, info.name,
                                operands.empty() ? "" : " ", fmt::join(operands, ", ")));
  }
  for (const CodeItem::Try& range : item.tries) {
    lines.push_back(fmt::format("{:#06x} - {:#06x}", range.begin, range.end));
    for (const auto& [type, address] : range.catches) {
      lines.push_back(fmt::format("{} -> {:#06x}", type.empty() ? "<any>" : type, address));
    }
  }
  for (const auto& [address, line] : item.positions) {
    lines.push_back(fmt::format("{:#06x} line={}", address, line));
  }
}

Lines print(const DexFile& file) {
  Lines lines;
  const auto print_member = [&](const MemberRef& member, std::uint32_t access) {
    lines.push_back(fmt::format("name          : '{}'", member.name));
    lines.push_back(fmt::format("type          : '{}'", member.descriptor));
    lines.push_back(fmt::format("access        : {:#06x} ", access));
  };
  for (std::uint32_t i = 0; i < file.class_count(); ++i) {
    const ClassDef definition = read_class(file, i);
    lines.push_back(fmt::format("Class descriptor  : '{}'", definition.type));
    lines.push_back(fmt::format("Access flags      : {:#06x} ", definition.access));
    lines.push_back(fmt::format("Superclass        : '{}'", definition.superclass));
    for (const FieldDef& field : definition.fields) print_member(field.ref, field.access);
    for (const MethodDef& method : definition.methods) {
      print_member(method.ref, method.access);
      if (method.code_offset != 0)
        print_code(lines, file, read_code_item(file, method.code_offset));
    }
  }
  return lines;
}

// The part of one of dexdump's lines that `print` also gives, if any.
std::string_view compared_part(std::string_view line) {
  constexpr std::size_t code_column = 47;
  if (line.size() > code_column && line[6] == ':' && line[code_column] == '|') {
    line.remove_prefix(code_column + 1);
    return line.starts_with('[') || line.ends_with(" units)") ? "" : line;
  }
  if (!line.starts_with("  ")) return "";
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ')));
  for (const char* start : {"Class descriptor", "Access flags", "Superclass", "name ", "type ",
                            "access ", "registers"}) {
    if (line.starts_with(start)) return line;
  }
  const bool is_range_or_line = line.starts_with("0x") && line.find("reg=") == std::string::npos;
  return is_range_or_line || line.find(" -> 0x") != std::string::npos ? line : "";
}

Lines dexdump(const std::string& path) {
  const TemporaryFolder folder;
  const std::string out = folder.path() / "dump";
  const ProcessResult result =
      run_process({.arguments = {"dexdump", "-d", "-o", out, path}}, std::chrono::minutes(5));
  EXPECT_EQ(result.status, 0) << result.output;
  Lines lines;
  std::istringstream text(read_file(out));
  for (std::string line; std::getline(text, line);) {
    if (const std::string_view part = compared_part(line); !part.empty()) lines.emplace_back(part);
  }
  return lines;
}

TEST(Dexdump, ReadsALibraryTheSameWay) {
  const MappedFile image(INPUTS "/library.dex");
  const Lines ours = print(DexFile::read_all(image.bytes()).at(0));
  const Lines theirs = dexdump(INPUTS "/library.dex");
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    ASSERT_EQ(ours[i], theirs[i].substr(0, ours[i].size())) << "line " << i;
  }
  EXPECT_EQ(ours.size(), theirs.size());
  EXPECT_GT(ours.size(), 100'000);
}

}  // namespace
}  // namespace capuchin::dex

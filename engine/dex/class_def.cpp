#include "dex/class_def.h"

#include <array>
#include <map>

#include "dex/leb128.h"

namespace capuchin::dex {
namespace {

constexpr std::uint32_t no_index = 0xffffffff;

// The offsets of a class's annotations, by the index of their member.
struct AnnotationDirectory {
  std::uint32_t of_class = 0;
  std::map<std::uint32_t, std::uint32_t> fields, methods, parameters;
};

AnnotationDirectory read_directory(const DexFile& file, std::uint32_t offset) {
  AnnotationDirectory directory;
  if (offset == 0) return directory;
  ByteReader reader = file.at(offset);
  directory.of_class = reader.u32();
  const std::array counts{reader.u32(), reader.u32(), reader.u32()};
  const std::array tables{&directory.fields, &directory.methods, &directory.parameters};
  for (std::size_t table = 0; table < tables.size(); ++table) {
    for (std::uint32_t left = counts[table]; left > 0; --left) {
      const std::uint32_t member = reader.u32();
      (*tables[table])[member] = reader.u32();
    }
  }
  return directory;
}

std::uint32_t offset_of(const std::map<std::uint32_t, std::uint32_t>& table, std::uint32_t member) {
  const auto found = table.find(member);
  return found == table.end() ? 0 : found->second;
}

// Calls `read_rest(index, repeated)` for each member of one of a class's four lists. Old tools
// could list a member twice, and Android then takes the first.
template <typename ReadRest>
void read_member_list(ByteReader& data, std::uint32_t count, ReadRest read_rest) {
  std::uint32_t index = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t step = read_uleb128(data);
    index += step;
    read_rest(index, i > 0 && step == 0);
  }
}

void read_members(ClassDef& definition, ByteReader data, const AnnotationDirectory& directory,
                  std::vector<Value> static_values) {
  const DexFile& file = *definition.file;
  const auto own = [&](const MemberRef& member) {
    if (member.owner != definition.type) data.fail("a class defines another's member");
    return member;
  };
  const auto read_field = [&](std::uint32_t index, bool repeated) {
    FieldDef field{.ref = own(file.field(index)),
                   .access = read_uleb128(data),
                   .annotations_offset = offset_of(directory.fields, index)};
    if (!repeated) definition.fields.push_back(std::move(field));
  };
  const auto read_method = [&](std::uint32_t index, bool repeated) {
    const MethodDef method{.ref = own(file.method(index)),
                           .access = read_uleb128(data),
                           .code_offset = read_uleb128(data),
                           .annotations_offset = offset_of(directory.methods, index),
                           .parameter_annotations_offset = offset_of(directory.parameters, index)};
    if (!repeated) definition.methods.push_back(method);
  };

  const std::array counts{read_uleb128(data), read_uleb128(data), read_uleb128(data),
                          read_uleb128(data)};
  read_member_list(data, counts[0], read_field);
  if (static_values.size() > definition.fields.size()) data.fail("a value belongs to no field");
  for (std::size_t i = 0; i < static_values.size(); ++i) {
    definition.fields[i].initial_value = std::move(static_values[i]);
  }
  read_member_list(data, counts[1], read_field);
  read_member_list(data, counts[2], read_method);
  read_member_list(data, counts[3], read_method);
}

}  // namespace

ClassDef read_class(const DexFile& file, std::uint32_t index) {
  ByteReader item = file.class_def_item(index);
  item.skip(4);
  ClassDef definition{.file = &file, .type = file.class_descriptor(index), .access = item.u32()};
  if (const std::uint32_t parent = item.u32(); parent != no_index) {
    definition.superclass = file.type(parent);
  }
  definition.interfaces = file.type_list(item.u32());
  if (const std::uint32_t source = item.u32(); source != no_index) {
    definition.source_file = file.string(source);
  }
  const AnnotationDirectory directory = read_directory(file, item.u32());
  definition.annotations_offset = directory.of_class;
  const std::uint32_t data_offset = item.u32();
  const std::uint32_t values_offset = item.u32();
  if (data_offset != 0) {
    read_members(
        definition, file.at(data_offset), directory,
        values_offset == 0 ? std::vector<Value>{} : read_values(file, file.at(values_offset)));
  }
  return definition;
}

std::vector<Annotations> read_parameter_annotations(const DexFile& file, const MethodDef& method) {
  std::vector<Annotations> parameters;
  if (method.parameter_annotations_offset == 0) return parameters;
  ByteReader list = file.at(method.parameter_annotations_offset);
  const std::uint32_t count = list.u32();
  if (count > 255) list.fail("a method has too many parameters");
  for (std::uint32_t i = 0; i < count; ++i)
    parameters.push_back(read_annotations(file, list.u32()));
  return parameters;
}

}  // namespace capuchin::dex

#include "hashing/code_parts.h"

#include <algorithm>

#include "base/byte_reader.h"
#include "dex/code/scan.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "hashing/resource_parts.h"
#include "hashing/source_names.h"
#include "model/code/app_code.h"

namespace capuchin::hashing {
namespace {

using Key = PartGraph::Key;

Key key_of_class(std::string_view type) { return fingerprint("class", type); }

// These hold line numbers or lists of members, and the app's behaviour does not depend on them.
bool is_bookkeeping(const dex::Annotation& annotation) {
  const std::string_view type = annotation.value.text;
  if (type == "Ldalvik/annotation/Signature;") return false;
  return annotation.visibility != dex::Annotation::Visibility::runtime ||
         type == "Lkotlin/Metadata;" || type.ends_with("/DebugMetadata;");
}

// A dex file spells out such a value, or not, as the order of the class's fields has it.
bool is_default(const std::optional<dex::Value>& value) {
  return !value || value->kind == dex::Value::Kind::null ||
         (value->primitive() != 0 && value->bits == 0);
}

// What a call of the platform may read by a name that the code works out.
std::optional<Bulk> bulk_read_by(const dex::MemberRef& call, bool from_library) {
  // Libraries look up Android's own resources so.
  if (call.name == "getIdentifier" && !from_library) return Bulk::resources;
  if (call.name == "createFromAsset" || call.owner == "Landroid/content/res/AssetManager;")
    return Bulk::assets;
  if (call.owner == "Ljava/util/ServiceLoader;" ||
      (call.owner.starts_with("Ljava/lang/Class") && call.name.starts_with("getResource")))
    return Bulk::other_files;
  return std::nullopt;
}

class CodeHasher {
 public:
  CodeHasher(const dex::Hierarchy& hierarchy, const Mapping* mapping, ResourceNames resources,
             PartGraph& graph)
      : hierarchy_(hierarchy), names_(mapping), resources_(std::move(resources)), graph_(graph) {}

  void add_class(const dex::ClassDef& definition) {
    file_ = definition.file;
    const std::string class_name = dex::java_name(definition.type);
    in_library_ = is_library_class(names_.type(definition.type));
    // The class R lists all resources, and code that reads one of its fields uses only that one.
    if (is_resource_list(definition.type)) {
      add_part(key_of_class(definition.type), type_hash(definition.type));
    } else {
      add_part(key_of_class(definition.type), outline_hash(definition));
    }
    for (const dex::MethodDef& method : definition.methods) {
      if (method.code_offset == 0) continue;
      uses_.push_back(key_of(Bulk::manifest));
      add_part(key_of_method(class_name, dex::to_utf8(method.ref.name),
                             dex::to_utf8(method.ref.descriptor)),
               mixed(declaration_hash(method), body_hash(method)));
    }
  }

 private:
  void add_part(Key key, Fingerprint content) {
    graph_.add_content(key, content);
    std::ranges::sort(uses_);
    uses_.erase(std::unique(uses_.begin(), uses_.end()), uses_.end());
    for (const Key used : uses_) graph_.add_use(key, used);
    uses_.clear();
  }

  static bool is_resource_list(std::string_view type) {
    return type.find("/R$") != std::string_view::npos;
  }

  Fingerprint type_hash(std::string_view type) {
    if (hierarchy_.app_class(type) != nullptr) uses_.push_back(key_of_class(type));
    auto [known, is_new] = type_hashes_.try_emplace(type);
    if (is_new) known->second = fingerprint(names_.type(type), hierarchy_.header(type).has_value());
    return known->second;
  }

  // A member that is gone, or has moved to another class, changes the code that refers to it.
  Fingerprint member_hash(const dex::MemberRef& named) {
    if (named.owner.empty()) return 0;
    const std::optional<dex::Declaration> declared = hierarchy_.resolve(named);
    const dex::MemberRef& member = declared ? declared->member : named;
    return fingerprint(type_hash(named.owner), type_hash(member.owner), declared.has_value(),
                       names_.member(member), names_.descriptor(member.descriptor));
  }

  Fingerprint number_hash(std::int64_t number) {
    const auto id = static_cast<std::uint32_t>(number);
    const auto found = resources_.find(id);
    if (found == resources_.end()) return fingerprint(number);
    uses_.push_back(key_of_resource(id));
    return found->second;
  }

  Fingerprint value_hash(const dex::Value& value) {
    using Kind = dex::Value::Kind;
    Fingerprint hash = fingerprint(value.kind, value.name, member_hash(value.member));
    if (value.kind == Kind::method_handle) {
      const auto index = static_cast<std::uint32_t>(value.bits);
      return mixed(hash, member_hash(file_->method_handle(index).member));
    }
    const bool is_type = value.kind == Kind::type || value.kind == Kind::annotation;
    hash = fingerprint(hash, number_hash(value.bits),
                       is_type ? type_hash(value.text) : fingerprint(value.text));
    for (const dex::Value& element : value.elements) hash = mixed(hash, value_hash(element));
    return hash;
  }

  Fingerprint annotations_hash(const dex::Annotations& annotations) {
    Fingerprint sum = 0;
    for (const dex::Annotation& annotation : annotations)
      sum += is_bookkeeping(annotation) ? 0 : value_hash(annotation.value);
    return sum;
  }

  Fingerprint declaration_hash(const dex::MethodDef& method) {
    Fingerprint hash =
        fingerprint(member_hash(method.ref), method.access,
                    annotations_hash(dex::read_annotations(*file_, method.annotations_offset)));
    for (const dex::Annotations& each : dex::read_parameter_annotations(*file_, method))
      hash = mixed(hash, annotations_hash(each));
    return hash;
  }

  bool overrides(const dex::ClassDef& definition, const dex::MethodDef& method) const {
    const auto declares = [&](std::string_view type) {
      return hierarchy_.resolve({type, method.ref.name, method.ref.descriptor}).has_value();
    };
    return !method.ref.name.starts_with('<') &&
           (declares(definition.superclass) ||
            std::ranges::any_of(definition.interfaces, declares));
  }

  // All that can change what a class does while no method that runs has changed.
  Fingerprint outline_hash(const dex::ClassDef& definition) {
    Fingerprint sum = 0;
    for (const std::string_view type : definition.interfaces) sum += type_hash(type);
    for (const dex::FieldDef& field : definition.fields) {
      sum += fingerprint(member_hash(field.ref), field.access,
                         is_default(field.initial_value) ? 0 : value_hash(*field.initial_value),
                         annotations_hash(dex::read_annotations(*file_, field.annotations_offset)));
    }
    for (const dex::MethodDef& method : definition.methods) {
      if (method.code_offset == 0 || method.ref.name == "<clinit>" || overrides(definition, method))
        sum += declaration_hash(method);
    }
    return fingerprint(
        sum, type_hash(definition.type), type_hash(definition.superclass), definition.access,
        annotations_hash(dex::read_annotations(*file_, definition.annotations_offset)));
  }

  Fingerprint listed_resource(const dex::MemberRef& field) {
    const dex::ClassDef* owner = hierarchy_.app_class(field.owner);
    if (owner == nullptr) return 0;
    const auto found = std::ranges::find(owner->fields, field, &dex::FieldDef::ref);
    const bool has_value = found != owner->fields.end() && found->initial_value;
    return has_value ? number_hash(found->initial_value->bits) : 0;
  }

  Fingerprint operand_hash(const dex::Instruction& instruction) {
    using dex::Op;
    if (instruction.op == Op::const_string || instruction.op == Op::const_method_type)
      return fingerprint(instruction.text);
    if (instruction.op == Op::fill_array_data) {
      if (instruction.literal != sizeof(std::uint32_t)) return fingerprint(instruction.text);
      Fingerprint hash = 0;
      for (ByteReader data(as_bytes(instruction.text), "an array"); data.remaining() > 0;)
        hash = mixed(hash, number_hash(data.u32()));
      return hash;
    }
    const auto index = static_cast<std::uint32_t>(instruction.literal);
    if (instruction.op == Op::const_method_handle)
      return member_hash(file_->method_handle(index).member);
    if (instruction.op == Op::invoke_custom) {
      const dex::CallSite site = dex::read_call_site(*file_, index);
      Fingerprint hash = fingerprint(site.name, names_.descriptor(site.descriptor));
      for (const dex::Value& argument : site.arguments) hash = mixed(hash, value_hash(argument));
      return hash;
    }
    if (!instruction.text.empty()) return type_hash(instruction.text);
    // The literal of a jump is its distance, and that of a reference is its index in the file.
    if (dex::is_if(instruction.op) || dex::is_switch(instruction.op) || instruction.op == Op::jump)
      return 0;
    const dex::MemberRef& member = instruction.member;
    if (member.owner.empty()) return number_hash(instruction.literal);
    if (const std::optional<Bulk> bulk = bulk_read_by(member, in_library_))
      uses_.push_back(key_of(*bulk));
    return fingerprint(member_hash(member),
                       is_resource_list(member.owner) ? listed_resource(member) : 0);
  }

  // Addresses shift with the size of an index, so a jump's target counts by its position.
  Fingerprint body_hash(const dex::MethodDef& method) {
    const std::vector<dex::DecodedInstruction> all = dex::instructions_of(*file_, method);
    const auto position = [&](std::uint32_t address) {
      return std::ranges::lower_bound(all, address, {},
                                      [](const auto& each) { return each.instruction.address; }) -
             all.begin();
    };
    Fingerprint hash = 0;
    for (const auto& [opcode, instruction, next_address, targets, keys] : all) {
      if (instruction.op == dex::Op::nop) continue;
      hash =
          fingerprint(hash, instruction.op, std::string{instruction.type, instruction.converts_to},
                      instruction.result.value_or(0), operand_hash(instruction));
      for (const dex::Register operand : instruction.operands) hash = mixed(hash, operand);
      for (const std::uint32_t target : targets) hash = mixed(hash, position(target));
      for (const std::int32_t key : keys) hash = mixed(hash, number_hash(key));
    }
    if (all.empty()) return hash;
    for (const dex::CodeItem::Try& each : dex::read_code_item(*file_, method.code_offset).tries) {
      hash = fingerprint(hash, position(each.begin), position(each.end));
      for (const dex::CodeItem::Catch& handler : each.catches)
        hash = fingerprint(hash, type_hash(handler.type), position(handler.address));
    }
    return hash;
  }

  const dex::Hierarchy& hierarchy_;
  SourceNames names_;
  ResourceNames resources_;
  PartGraph& graph_;
  dex::TextMap<Fingerprint> type_hashes_;
  const dex::DexFile* file_ = nullptr;  // of the class at hand
  bool in_library_ = false;
  std::vector<Key> uses_;  // of the part at hand
};

}  // namespace

PartGraph::Key key_of_method(std::string_view class_name, std::string_view name,
                             std::string_view descriptor) {
  return fingerprint(class_name, name, descriptor);
}

PartGraph parts_of(const Apk& apk, const dex::ClassSource& platform, const Mapping* mapping) {
  const std::vector<dex::DexFile> files = dex::read_files(dex::images_of(apk));
  const dex::Hierarchy hierarchy(files, platform);
  PartGraph graph;
  CodeHasher hasher(hierarchy, mapping, add_resource_parts(apk, graph), graph);
  for (const dex::ClassDef& definition : hierarchy.app_classes()) hasher.add_class(definition);
  return graph;
}

}  // namespace capuchin::hashing

#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <unordered_map>

#include "blame/body.h"
#include "translate/platform_index.h"
#include "translate/probe_table.h"

namespace capuchin::blame {

// All of an app's code, libraries included, and who uses what in it. For one thread.
class Program {
 public:
  // The dex files and the table must outlive it.
  Program(std::span<const ByteView> dex_images, const std::filesystem::path& platform_index,
          const translate::ProbeTable& probes);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() = default;

  const dex::Hierarchy& hierarchy() const { return hierarchy_; }

  // Nothing for a method without code, or with code that could not be translated.
  std::optional<std::uint32_t> first_probe(Method method);
  const Body* body_of(Method method);

  // The app's declaration that a reference names. Null if it is Android's.
  Method method_of(const dex::MemberRef& reference) const;
  const dex::FieldDef* field_of(const dex::MemberRef& reference) const;

  // The app's methods with code that a call may run.
  std::vector<Method> targets_of(const dex::Instruction& call) const;
  // The app's classes that are of that type.
  std::vector<const dex::ClassDef*> subtypes_of(std::string_view type) const;
  // Whether Android's own code may call it.
  bool overrides_platform(Method method) const;

  // The methods that may call, use or make it.
  std::vector<Method> callers_of(Method method);
  std::vector<Method> readers_of(const dex::FieldDef& field);
  std::vector<Method> writers_of(const dex::FieldDef& field);
  std::vector<Method> makers_of(std::string_view type);

  // The places in one of those methods.
  Sites calls_in(Method caller, Method callee);
  Sites reads_in(Method reader, const dex::FieldDef& field);
  Sites writes_in(Method writer, const dex::FieldDef& field);
  Sites allocations_in(Method maker, std::string_view type);

 private:
  enum class Use : std::uint8_t { none, call, read, write, make };

  static Use use_by(const dex::Instruction& instruction);
  static std::uint64_t key_of(Use use, const dex::MemberRef& member);

  void index_uses();
  std::vector<Method> users_of(Use use, dex::MemberRef member,
                               const std::vector<std::string_view>& owners);
  std::vector<Method> users_of(Use use, const dex::FieldDef& field);
  Sites uses_in(Method user, Use use, const std::function<bool(const dex::Instruction&)>& matches);

  std::vector<dex::DexFile> files_;
  translate::PlatformIndex platform_;
  dex::Hierarchy hierarchy_;
  const translate::ProbeTable& probes_;
  dex::TextMap<std::uint32_t> probed_classes_;
  dex::TextMap<std::vector<const dex::ClassDef*>> children_;
  std::unordered_map<Method, std::optional<std::uint32_t>> first_probes_;
  std::unordered_map<Method, std::unique_ptr<Body>> bodies_;
  std::vector<std::pair<std::uint64_t, Method>> uses_;  // by key, then in the order of the files
};

}  // namespace capuchin::blame

#pragma once

#include <cstdint>
#include <unordered_map>

#include "hashing/part_graph.h"
#include "package/apk.h"

namespace capuchin::hashing {

// The parts that stand for many: code that asks for one of them by name may get any.
enum class Bulk : std::uint8_t { manifest, resources, assets, other_files };

inline PartGraph::Key key_of(Bulk bulk) { return fingerprint("bulk", bulk); }
inline PartGraph::Key key_of_resource(std::uint32_t id) { return fingerprint("resource", id); }

// The hash of each resource's name, by its id. Ids shift from build to build, and names do not.
using ResourceNames = std::unordered_map<std::uint32_t, Fingerprint>;

// Adds each resource, with all its configurations and files, and each Bulk. Throws BadInput.
ResourceNames add_resource_parts(const Apk& apk, PartGraph& graph);

}  // namespace capuchin::hashing

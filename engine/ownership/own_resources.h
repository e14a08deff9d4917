#pragma once

#include <cstdint>
#include <unordered_map>

#include "package/apk.h"

namespace capuchin::ownership {

// Whose a resource seems to be.
enum class ResourceOwner : std::uint8_t { app, perhaps_app, library };

// By id. Those that tell nothing are left out.
using ResourceOwners = std::unordered_map<std::uint32_t, ResourceOwner>;
ResourceOwners resource_owners(const Apk& apk);

}  // namespace capuchin::ownership

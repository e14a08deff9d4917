#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace capuchin {

constexpr auto agent_package = "capuchin.agent";

// A key in a keystore that holds only it, and the programs that use it.
struct Signer {
  std::filesystem::path keystore;
  std::string password;
  std::filesystem::path jdk_programs;
  std::string search_path;  // $PATH
};

// Makes the signer's keystore, with a new key, unless it is there.
void ensure_key(const Signer& signer);

// These two write into `folder`, and throw Error.

// The agent for one app. Android runs it only if that has the same key.
std::filesystem::path make_agent_apk(const std::string& package, const std::filesystem::path& dex,
                                     const Signer& signer, const std::filesystem::path& folder);

std::vector<std::filesystem::path> signed_copies(std::span<const std::filesystem::path> apks,
                                                 const Signer& signer,
                                                 const std::filesystem::path& folder);

}  // namespace capuchin

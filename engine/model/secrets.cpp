#include "model/secrets.h"

#include <algorithm>
#include <bitset>
#include <vector>

#include "model/spellings.h"

namespace capuchin {

class Secrets::Finder {
 public:
  struct Found {
    std::size_t length = 0;  // 0 if there is no secret
    std::string mask;
    bool may_go_on = false;
  };

  explicit Finder(const std::map<std::string, std::string>& by_name) {
    for (const auto& [name, value] : by_name) {
      secrets_.push_back({name, value, Spellings(value)});
      first_bytes_ |= secrets_.back().spellings.first_bytes();
    }
  }

  // The first place from `at` on where a secret may begin, else the text's end.
  std::size_t next_start(std::string_view text, std::size_t at) const {
    while (at < text.size() && !first_bytes_[static_cast<unsigned char>(text[at])]) ++at;
    return at;
  }

  // The longest secret that the text begins with. Among equals, one that is whole comes first.
  Found at_start_of(std::string_view text) const {
    Found found;
    const Secret* cut = nullptr;
    for (const Secret& secret : secrets_) {
      const Spellings::Match match = secret.spellings.at_start_of(text);
      found.may_go_on |= match.may_go_on;
      if (match.is_cut) cut = &secret;
      const bool is_plain = text.substr(0, match.length) == secret.value;
      if (match.length < found.length + (is_plain ? 0 : 1)) continue;
      found.length = match.length;
      found.mask = reference_to(is_plain ? secret.name : secret.name + ":encoded");
    }
    if (cut != nullptr && found.length < text.size())
      return {text.size(), reference_to(cut->name + ":cut"), true};
    return found;
  }

 private:
  struct Secret {
    std::string name;
    std::string value;
    Spellings spellings;
  };

  std::vector<Secret> secrets_;
  std::bitset<256> first_bytes_;
};

Secrets::Secrets(std::map<std::string, std::string> by_name) : by_name_(std::move(by_name)) {
  if (!empty()) finder_ = std::make_shared<const Finder>(by_name_);
}

// In one pass, so that a reference is never masked in its turn.
std::string Secrets::masked(std::string_view text) const {
  if (empty()) return std::string(text);
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = finder_->next_start(text, at)) < text.size();) {
    const Finder::Found found = finder_->at_start_of(text.substr(at));
    if (found.length == 0) {
      ++at;
      continue;
    }
    result.append(text.substr(copied, at - copied)).append(found.mask);
    copied = at += found.length;
  }
  return result.append(text.substr(copied));
}

std::string Secrets::revealed(std::string_view text) const {
  std::string result;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(
        by_name_, [&](const auto& secret) { return text.starts_with(reference_to(secret.first)); });
    const bool is_reference = found != by_name_.end();
    result += is_reference ? std::string_view(found->second) : text.substr(0, 1);
    text.remove_prefix(is_reference ? reference_to(found->first).size() : 1);
  }
  return result;
}

std::size_t Secrets::undecided_end(std::string_view text) const {
  if (empty()) return 0;
  // Skips whole secrets, so that none is split.
  for (std::size_t at = 0; (at = finder_->next_start(text, at)) < text.size();) {
    const Finder::Found found = finder_->at_start_of(text.substr(at));
    if (found.may_go_on) return text.size() - at;
    at += std::max<std::size_t>(found.length, 1);
  }
  return 0;
}

}  // namespace capuchin

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "device/adb/phone_commands.h"
#include "report/export/evidence.h"
#include "report/export/export.h"

namespace capuchin {

// A file that is being exported, in a format with comments of one line.
class Script {
 public:
  // Makes a comment's line, without its end, from printable text.
  using Commenter = std::function<std::string(const std::string&)>;
  // Adds the lines for a step. Returns false if there are none to be had.
  using StepWriter = std::function<bool(const Event&)>;

  Script(const SavedFinding& saved, Commenter commenter)
      : saved_(saved), commenter_(std::move(commenter)) {}

  void line(std::string_view text) { result_.text.append(text).append("\n"); }
  void comment(std::string_view text);
  void warn(const std::string& text);

  // Says what the steps show, and what they need that no format can bring about.
  void add_heading();
  void add_steps(const StepWriter& write);

  // What must be asserted after the steps, for a finding that shows only on the screen. Throws
  // BadInput if nothing can be.
  std::optional<Expectation> expectation();
  // For a format without assertions: throws BadInput if the finding needs one.
  void refuse_if_only_on_screen() const;
  [[noreturn]] void refuse(std::string_view reason) const;

  // The one after the step that is being written, if any.
  const Event* next_step() const;
  // Whether the text stands for a secret, or holds one.
  bool has_secret(std::string_view text) const;
  // Whether it holds one in a form that no tool could make of the value.
  bool has_changed_secret(std::string_view text) const;

  Exported finish() && { return std::move(result_); }

 private:
  const SavedFinding& saved_;
  Commenter commenter_;
  Exported result_;
  std::size_t step_ = 0;
};

// Whether other tools can find the view by its id or its label alone.
bool is_plainly_named(const Selector& target);

}  // namespace capuchin

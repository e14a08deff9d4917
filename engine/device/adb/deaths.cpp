#include "device/adb/deaths.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.h"

namespace capuchin {
namespace {

using Kind = wire::Death::Kind;

constexpr std::size_t max_causes = 10;
constexpr std::size_t max_frames = 200;
constexpr std::size_t max_message = 2000;

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream(replaced(text, "\r", ""));
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

class TraceReader {
 public:
  void read(const std::string& line) {
    StackFrame frame;
    std::string place;
    std::size_t shared = 0;
    if (chain_.empty() || line.starts_with(cause_mark)) {
      begin(line.starts_with(cause_mark) ? line.substr(cause_mark.size()) : line);
    } else if (line.find("\tSuppressed: ") != std::string::npos || is_suppressed_) {
      is_suppressed_ = true;
    } else if (RE2::FullMatch(line, frame_, &frame.class_name, &frame.method, &place)) {
      if (!RE2::FullMatch(place, place_, &frame.file, &frame.line)) frame.file = place;
      if (frame.file == "Unknown Source" || frame.file == "Native Method") frame.file.clear();
      chain_.back().frames.push_back(std::move(frame));
    } else if (RE2::FullMatch(line, more_, &shared) && chain_.size() > 1) {
      const std::vector<StackFrame>& outer = chain_[chain_.size() - 2].frames;
      std::vector<StackFrame>& frames = chain_.back().frames;
      frames.insert(
          frames.end(),
          outer.end() - static_cast<std::ptrdiff_t>(std::min({shared, outer.size(), max_frames})),
          outer.end());
    } else if (chain_.back().frames.empty()) {
      chain_.back().message += "\n" + line;
    }
  }

  std::vector<Thrown> finish() && {
    chain_.resize(std::clamp<std::size_t>(chain_.size(), 1, max_causes));
    for (Thrown& thrown : chain_) {
      thrown.message = text_prefix(thrown.message, max_message);
      // The agent's, which a run without it would not show.
      std::erase_if(thrown.frames, [](const StackFrame& frame) {
        return frame.class_name.starts_with("capuchin.");
      });
      thrown.frames.resize(std::min(thrown.frames.size(), max_frames));
    }
    return std::move(chain_);
  }

 private:
  static constexpr std::string_view cause_mark = "Caused by: ";

  void begin(const std::string& line) {
    const std::size_t colon = std::min(line.find(": "), line.size());
    chain_.push_back({line.substr(0, colon), line.substr(std::min(colon + 2, line.size()))});
    is_suppressed_ = false;
  }

  RE2 frame_{R"(\s*at ([^(\s]+)\.([^.(]+)\((.*)\)\s*)"};
  RE2 place_{R"((.*):(\d{1,9}))"};
  RE2 more_{R"(\s*\.\.\. (\d{1,9}) more\s*)"};
  std::vector<Thrown> chain_;
  bool is_suppressed_ = false;
};

// A frame's class is its library. Only the first backtrace is of the thread that failed.
Crash native_crash(std::string_view text) {
  const RE2 signal(R"(signal \d+ \((\w+)\), (.*))");
  const RE2 abort(R"(Abort message: '(.*?)'?$)");
  const RE2 thread(R"(name: (.*?)\s+>>> )");
  const RE2 frame(
      R"(#(\d+)\s+pc [0-9a-fx]+\s+(\S+)(?: \(offset \w+\))?(?: \(([^B].*?|B[^u].*?)(?:\+\d+)?\))?(?: \(BuildId: \w+\))?\s*$)");
  Crash crash{.chain = {{"Native crash"}}};
  Thrown& thrown = crash.chain.front();
  for (const std::string& line : lines_of(text)) {
    std::size_t number = 0;
    std::string path;
    std::string symbol;
    if (RE2::PartialMatch(line, frame, &number, &path, &symbol)) {
      if (number != thrown.frames.size() || number == max_frames) break;
      thrown.frames.push_back({.class_name = path.substr(path.rfind('/') + 1),
                               .method = symbol,
                               .in_apk = path.starts_with("/data/")});
    } else if (thrown.frames.empty()) {
      RE2::PartialMatch(line, signal, &thrown.class_name, &thrown.message);
      RE2::PartialMatch(line, abort, &thrown.message);
      RE2::PartialMatch(line, thread, &crash.thread);
    }
  }
  return crash;
}

}  // namespace

Crash crash_of(const wire::Death& death) {
  if (death.kind == Kind::signal) return native_crash(death.text);
  if (death.kind == Kind::anr)
    return {.thread = "main",
            .chain = {{"ANR", std::string(text_prefix(death.text, max_message))}},
            .is_hang = true};
  TraceReader reader;
  for (const std::string& line : lines_of(death.text)) reader.read(line);
  return {.chain = std::move(reader).finish()};
}

std::vector<LoggedDeath> deaths_in(std::string_view log) {
  const RE2 entry(R"((?:\d+-)?(\d+-\d+ [\d:.]+)\s+(\d+)\s+\d+ [A-Z] (.*?)\s*:(?: (.*))?)");
  const RE2 fatal(R"(FATAL EXCEPTION: (.*))");
  const RE2 process(R"(Process: (\S+), PID: \d+)");
  const RE2 native_process(R"(>>> (\S+) <<<)");
  const RE2 anr(R"(\[\d+,\d+,([^,]+),-?\d+,(.*?)\]?)");
  std::vector<LoggedDeath> deaths;
  std::map<std::string, std::size_t> open;  // by who is writing it
  for (const std::string& line : lines_of(log)) {
    std::string time;
    std::string pid;
    std::string tag;
    std::string text;
    if (!RE2::FullMatch(line, entry, &time, &pid, &tag, &text)) continue;
    LoggedDeath next{.stamp = time.append(" ").append(pid)};
    const std::string writer = pid + tag;
    if (tag == "am_anr" && RE2::FullMatch(text, anr, &next.process, &next.death.text)) {
      next.death.kind = Kind::anr;
      deaths.push_back(next);
    } else if ((tag == "AndroidRuntime" && RE2::FullMatch(text, fatal, &next.thread)) ||
               (tag == "DEBUG" && text.starts_with("*** *** ***"))) {
      next.death.kind = tag == "DEBUG" ? Kind::signal : Kind::exception;
      open[writer] = deaths.size();
      deaths.push_back(next);
    } else if (const auto found = open.find(writer); found != open.end()) {
      LoggedDeath& known = deaths[found->second];
      if (known.process.empty() && RE2::FullMatch(text, process, &known.process)) continue;
      if (known.process.empty()) RE2::PartialMatch(text, native_process, &known.process);
      known.death.text += text + "\n";
    }
  }
  return deaths;
}

}  // namespace capuchin

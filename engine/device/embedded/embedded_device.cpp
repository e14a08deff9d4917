#include "device/embedded/embedded_device.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "device/embedded/worker.h"

namespace capuchin {
namespace {

// The probes that workers set. It outlasts each of them, so a death loses no coverage. Its
// second half is for what follows a direct call.
class CoverageFile {
 public:
  // Two halves, and a byte in which the worker keeps its latest stamp.
  explicit CoverageFile(std::size_t probe_count)
      : file_(memory_file(std::string((2 * probe_count) + 1, '\0'))), probes_(probe_count) {}

  const Descriptor& file() const { return file_; }

  // A copy, since the worker may write at any time.
  ByteView read(bool second_half) {
    const auto offset = static_cast<off_t>(second_half ? probes_.size() : 0);
    if (::pread(file_.get(), probes_.data(), probes_.size(), offset) < 0) {
      throw Error("cannot read the coverage: " + last_system_error());
    }
    return probes_;
  }

  // 1 for each probe that the process with that stamp has hit.
  Bytes hits_of(std::uint8_t stamp) {
    Bytes hits(probes_.size());
    for (const bool half : {false, true}) {
      std::ranges::transform(read(half), hits, hits.begin(), [&](std::uint8_t mark, bool is_hit) {
        return is_hit || mark == stamp;
      });
    }
    return hits;
  }

 private:
  Descriptor file_;
  Bytes probes_;
};

class EmbeddedDevice : public Emulator {
 public:
  EmbeddedDevice(EmbeddedOptions options, const std::filesystem::path& log)
      : options_(std::move(options)), log_(log, options_.secrets), coverage_(options_.probe_count) {
    start_worker();
  }

  Observation install(const Sequence& start) override {
    entry_ = start.entry;
    called_ = false;
    trace_request_.reset();
    wire::Answer answer = ask_fit_worker(wire::install_request(start));
    if (answer.declined) answer = ask_fit_worker(wire::install_request(start));
    if (answer.declined) lose("the worker would not install the app");
    return std::move(answer.observation);
  }

  Observation perform(const Event& event) override {
    called_ = called_ || event.kind == EventKind::call;
    return ask(wire::event_request(event, entry_, std::exchange(trace_request_, std::nullopt)))
        .observation;
  }

  void request_trace(const TraceRequest& trace_request) override { trace_request_ = trace_request; }

  LiveObjects live_objects() override { return ask(wire::live_objects_request()).live_objects; }

  std::string log() override { return ask(wire::log_request()).log; }

  Picture capture(const Framing& framing) override {
    wire::Answer answer = ask(wire::capture_request(framing));
    if (const auto& crash = answer.observation.crash) {
      lose("the worker could not take a screenshot: " + crash->chain.back().class_name);
    }
    return std::move(answer.picture);
  }

  ByteView probes() override { return coverage_.read(called_); }

  std::vector<std::uint32_t> writers_for_the_crash() override {
    if (!options_.blame) return {};
    return options_.blame->writers_for(last_thrown_, coverage_.hits_of(last_stamp_));
  }

  std::size_t probes_of_the_process() override {
    return static_cast<std::size_t>(std::ranges::count(coverage_.hits_of(process_stamp_), 1));
  }

  const Limits& limits() const override { return limits_; }

  wire::Answer ask(const std::string& request) override {
    if (!worker_) throw DeviceLost("the worker is gone");
    try {
      wire::Answer answer = worker_->ask(request);
      limits_.add(answer.limits);
      worn_out_ = answer.worn_out;
      process_stamp_ = answer.stamp;
      Observation& seen = answer.observation;
      if (seen.crash) follow_blame(*seen.crash, answer.of_crash);
      for (auto& [kind, stack, circumstances] : answer.suspects) {
        follow_blame(stack, circumstances);
        if (stack.limit.empty()) {
          seen.violations.push_back({kind, stack.thread, stack.chain});
        } else if (!seen.crash) {
          seen.crash = stack;  // the app has gone a way that it would not take on a phone
        }
      }
      if (seen.crash && !seen.crash->limit.empty()) {
        seen.met_limit = true;
        // The worker may have counted it already.
        if (!answer.limits.counts().contains(seen.crash->limit)) limits_.add(seen.crash->limit);
      }
      return answer;
    } catch (const DeviceLost& lost) {
      lose(lost.what());
    } catch (const Abandoned&) {
      worker_.reset();
      throw;
    }
  }

 private:
  void follow_blame(Crash& crash, const wire::Circumstances& circumstances) {
    last_thrown_ = crash.chain.back();
    last_stamp_ = circumstances.stamp;
    if (circumstances.gaps.empty() || !options_.blame) return;
    const std::optional<blame::Cause> cause = options_.blame->cause_of(
        crash.chain.back(), circumstances.gaps, coverage_.hits_of(circumstances.stamp));
    if (!cause) return;
    crash.limit = cause->what;
    log_.append(fmt::format("[that crash comes of a limit, {}, by way of\n  {}]\n", cause->what,
                            fmt::join(cause->trail, "\n  ")));
  }

  wire::Answer ask_fit_worker(const std::string& request) {
    if (worn_out_) {
      log_.append("[the worker is worn out, and is replaced]\n");
      worker_.reset();
    }
    if (!worker_) start_worker();
    return ask(request);
  }

  void start_worker() {
    worn_out_ = false;
    worker_.emplace(options_, coverage_.file(), log_, options_.internet.get());
  }

  [[noreturn]] void lose(const std::string& reason) {
    worker_.reset();
    limits_.add(reason);
    log_.append(fmt::format("[{}]\n", reason));
    throw DeviceLost(reason);
  }

  EmbeddedOptions options_;
  WorkerLog log_;
  CoverageFile coverage_;
  std::optional<Worker> worker_;
  bool worn_out_ = false;
  bool called_ = false;  // since the install
  Entry entry_;
  Thrown last_thrown_;  // by the names in the APK
  std::uint8_t last_stamp_ = 0;
  std::uint8_t process_stamp_ = 0;
  std::optional<TraceRequest> trace_request_;
  Limits limits_;
};

}  // namespace

std::unique_ptr<Emulator> make_embedded_device(EmbeddedOptions options,
                                               const std::filesystem::path& log) {
  return std::make_unique<EmbeddedDevice>(std::move(options), log);
}

}  // namespace capuchin

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/commands/test_command.h"
#include "device/adb/client/adb.h"
#include "report/output_folder.h"

namespace capuchin {

// Where a run's results go. Those of the run before, which may be this one's baseline, stay as they
// are until this one has ended with results of its own.
class Results {
 public:
  // An unfinished run that this one does not go on with is moved aside. Throws BadInput.
  Results(const TestOptions& options, const Host& host, const RunConfig& run_config,
          const std::vector<Adb>& phones);

  // These two are for a run that goes on.
  void keep(SavedRun& run);
  void write_so_far(const Report& report);

  // Returns where the report is.
  Presentation write_final(const Report& report);

  std::filesystem::path log_for(const std::string& device) { return folder_.log_for(device); }

 private:
  void set_unfinished_run_aside();

  std::string replay_options_;
  std::filesystem::path app_path_;
  Presentation presentation_;
  OutputFolder folder_;
  bool has_earlier_results_ = false;
  std::string saved_;  // the latest content of the saved run
};

}  // namespace capuchin

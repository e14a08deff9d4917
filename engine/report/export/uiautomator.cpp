#include <fmt/core.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "device/adb/phone_commands.h"
#include "model/pattern.h"
#include "model/secrets.h"
#include "report/export/script.h"

namespace capuchin {
namespace {

constexpr auto opening = R"(import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;

import android.os.SystemClock;
import androidx.test.platform.app.InstrumentationRegistry;
import androidx.test.uiautomator.By;
import androidx.test.uiautomator.BySelector;
import androidx.test.uiautomator.UiDevice;
import androidx.test.uiautomator.UiObject2;
import androidx.test.uiautomator.Until;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.Test;

public class CapuchinTest {
  private final UiDevice device = UiDevice.getInstance(InstrumentationRegistry.getInstrumentation());

  private UiObject2 view(BySelector selector) {
    UiObject2 found = device.wait(Until.findObject(selector), 10_000);
    assertNotNull(selector + " is not on the screen", found);
    return found;
  }

  private void shell(String command) throws IOException {
    device.waitForIdle();
    device.executeShellCommand(command);
    SystemClock.sleep(2000);
  }
)";

// Java reads \u escapes before all else, so a line's end or a quote must never be written as one.
std::string java_text(const std::string& text) {
  return printable(
      nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

std::string as_comment(const std::string& text) { return "    // " + replaced(text, "\\", "/"); }

class UiAutomatorTest {
 public:
  explicit UiAutomatorTest(const SavedFinding& saved) : saved_(saved), script_(saved, as_comment) {}

  Exported write() && {
    script_.line(opening);
    const bool is_crash = saved_.id.empty() || saved_.kind == FindingKind::crash;
    script_.line(fmt::format("  @Test\n  public void {}() throws IOException {{",
                             is_crash ? "appDoesNotCrash" : "bugDoesNotShow"));
    script_.add_heading();
    script_.comment(
        "Put it in a test module that instruments itself, so that it outlives the app.");
    if (!shows_only_on_screen(saved_)) run({log_check_of(saved_).clear});
    if (!run(commands_to_start(saved_.app.package, saved_.sequence)))
      script_.warn("the app's start cannot be expressed in this format");
    script_.add_steps([this](const Event& event) { return add_step(event); });
    if (const auto expected = script_.expectation()) {
      add_assertion(*expected);
    } else {
      add_check(log_check_of(saved_));
    }
    script_.line("  }\n}");
    return std::move(script_).finish();
  }

 private:
  bool add(const std::string& statement) {
    script_.line("    " + statement + ";");
    return true;
  }

  void add_check(const LogCheck& check) {
    run(check.provoke);
    add(fmt::format("SystemClock.sleep({})", check.wait_seconds * 1000));
    add(fmt::format("String log = device.executeShellCommand({})", java_text(joined(check.read))));
    add(fmt::format("assertFalse(log, log.contains({}))", java_text(check.mark)));
  }

  void add_assertion(const Expectation& expected) {
    const auto by = [](std::string_view attribute, const std::string& regex) {
      const std::string start = attribute == "res" ? "(?is)(.*:id/)?" : "(?is)";
      return fmt::format(".{}(Pattern.compile({}))", attribute, java_text(start + regex));
    };
    const std::string id = expected.id.empty() ? "" : by("res", expected.id);
    std::vector<std::string> selectors{id};
    if (!expected.text.empty())
      selectors = {id + by("text", expected.text), id + by("desc", expected.text)};
    if (expected.is_name) selectors.push_back(by("res", expected.text));
    add("SystemClock.sleep(3000)");
    add("boolean visible = false");
    for (const std::string& selector : selectors)
      add(fmt::format("visible |= device.hasObject(By{})", selector));
    add(fmt::format("assertEquals({}, {}, visible)", java_text(saved_.message), expected.visible));
  }

  // The words reach the command through no shell, so they need only be without spaces.
  bool run(const PhoneCommands& commands) {
    const auto has_space = [](const std::string& word) {
      return word.find_first_of(" \t\n\r\f") != std::string::npos;
    };
    for (const PhoneCommand& command : commands) {
      if (std::ranges::any_of(command, has_space)) return false;
    }
    for (const PhoneCommand& command : commands)
      add(fmt::format("shell({})", text_of(joined(command))));
    return !commands.empty();
  }

  std::string text_of(const std::string& text) const {
    std::string code = java_text(text);
    for (const std::string& name : saved_.sequence.device.provisions.secrets) {
      code = replaced(code, Secrets::reference_to(name),
                      fmt::format("\" + InstrumentationRegistry.getArguments().getString({}) + \"",
                                  java_text(name)));
    }
    return code;
  }

  // Empty if only its place can name it.
  std::string view_of(const Event& event) const {
    const Selector target = event.target.value_or(Selector());
    if (!is_plainly_named(target) || script_.has_changed_secret(target.label)) return {};
    const bool by_label = !target.label.empty() && event.kind != EventKind::type;
    std::string selector;
    if (!target.id.empty() && !(by_label && target.label_is_inside))
      selector =
          fmt::format(".res(Pattern.compile({}))", java_text("(.*:id/)?" + regex_for(target.id)));
    if (by_label) {
      selector += fmt::format(".{}(Pattern.compile(Pattern.quote({}), Pattern.CASE_INSENSITIVE))",
                              target.label_is_description ? "desc" : "text", text_of(target.label));
    }
    return selector.empty() ? "" : fmt::format("view(By{})", selector);
  }

  bool add_step(const Event& event) {
    using enum EventKind;
    std::string view = view_of(event);
    if (event.kind == type) {
      if (view.empty()) {
        run(commands_for({.kind = tap, .target = event.target}, saved_.app.package,
                         saved_.sequence.entry));
        view = "view(By.focused(true))";
      }
      return add(fmt::format("{}.setText({})", view, text_of(event.text)));
    }
    const bool has_label = event.target && !event.target->label.empty();
    if ((event.kind == tap || event.kind == long_press) && !view.empty() &&
        (has_label || !spot_of(event) || spot_of(event) == event.target->bounds.at_percent(50, 50)))
      return add(view + (event.kind == tap ? ".click()" : ".longClick()"));
    if (event.kind == wait)
      return add(fmt::format("SystemClock.sleep({})", event.settle_millis.value_or(0)));
    if (event.kind == accept) {
      script_.warn("the next line answers only a request for a permission");
      return add("view(By.text(Pattern.compile(\"(?i)Allow|While using the app\"))).click()");
    }
    if (event.kind == notification && event.number == 0)
      return add("device.openNotification()") &&
             add(fmt::format("view(By.text({})).click()", text_of(event.text)));
    return run(commands_for(event, saved_.app.package, saved_.sequence.entry));
  }

  const SavedFinding& saved_;
  Script script_;
};

}  // namespace

Exported export_uiautomator(const SavedFinding& saved) { return UiAutomatorTest(saved).write(); }

}  // namespace capuchin

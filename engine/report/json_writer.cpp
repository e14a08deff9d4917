#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/version.h"
#include "model/secrets.h"
#include "oracle/crash_oracle.h"
#include "oracle/rare_input.h"
#include "report/file_names.h"
#include "report/json.h"
#include "report/names.h"
#include "report/plain_words.h"
#include "report/verdict_words.h"

namespace capuchin {
namespace {

using Json = nlohmann::ordered_json;

template <typename Range, typename Convert>
Json array_of(const Range& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

std::string text_of(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string hex_of(Fingerprint hash) { return fmt::format("{:016x}", hash); }

Json app_json(const AppIdentity& app) {
  Json json{{"package", app.package}, {"sha256", app.sha256}};
  if (app.on_phone) json["on_phone"] = true;
  return json;
}

Json target_json(const Selector& target) {
  const Rect& bounds = target.bounds;
  Json json{{"window", name_of(target.window)},
            {"class", target.class_name},
            {"id", target.id},
            {"label", target.label},
            {"index", target.index},
            {"bounds", {bounds.left, bounds.top, bounds.right, bounds.bottom}}};
  if (target.label_is_description) json["label_is_description"] = true;
  if (target.label_is_inside) json["label_is_inside"] = true;
  if (!target.row.empty()) json["row"] = target.row;
  if (!target.appearance.words.empty()) json["appearance"] = target.appearance.words;
  return json;
}

void add_change(Json& step, const SettingsChange& change) {
  if (change.landscape) step["landscape"] = *change.landscape;
  if (change.dark) step["dark"] = *change.dark;
  if (change.locale) step["locale"] = *change.locale;
  if (change.font_percent) step["font_percent"] = *change.font_percent;
  if (change.network) step["network"] = name_of(*change.network);
  if (change.sd_card) step["sd_card"] = *change.sd_card;
  if (change.do_not_disturb) step["do_not_disturb"] = *change.do_not_disturb;
}

Json extra_json(const Extra& extra) {
  Json json{{"key", extra.key}, {"type", extra.type}, {"value", extra.value}};
  if (!extra.items.empty()) json["items"] = array_of(extra.items, extra_json);
  return json;
}

Json intent_json(const Intent& intent) {
  Json json{{"action", intent.action}};
  if (!intent.component.empty()) json["component"] = intent.component;
  if (!intent.categories.empty()) json["categories"] = intent.categories;
  if (!intent.data.empty()) json["data"] = intent.data;
  if (!intent.type.empty()) json["type"] = intent.type;
  if (!intent.extras.empty()) json["extras"] = array_of(intent.extras, extra_json);
  if (intent.flags != 0) json["flags"] = intent.flags;
  if (intent.recipient != Recipient::activity) json["recipient"] = name_of(intent.recipient);
  if (intent.blank_action) json["blank_action"] = true;
  if (intent.verbatim) json["verbatim"] = true;
  if (intent.forced) json["forced"] = true;
  if (intent.malformed) json["malformed"] = true;
  return json;
}

Json input_json(const PathInput& input) {
  Json json{{"values", input.values}};
  if (input.intent != Intent()) json["intent"] = intent_json(input.intent);
  return json;
}

Json call_json(const Call& call) {
  Json json{{"class", call.class_name},
            {"method", call.method},
            {"descriptor", call.descriptor},
            {"choice", call.choice},
            {"guessed", call.guessed}};
  json.update(input_json({call.values, call.intent}));
  return json;
}

Json step_json(const Event& event) {
  Json step{{"says", plain_words(event)}, {"action", name_of(event.kind)}};
  if (event.target) step["target"] = target_json(*event.target);
  if (!event.points.empty()) {
    step["points"] = array_of(event.points, [](Point point) { return Json{point.x, point.y}; });
  }
  if (event.kind == EventKind::scroll) step["direction"] = name_of(event.direction);
  if (event.kind == EventKind::type) step["text"] = event.text;
  if (event.kind == EventKind::key) step["key"] = event.key;
  if (event.kind == EventKind::trackball) step["click"] = event.click;
  if (event.kind == EventKind::pick || event.kind == EventKind::select)
    step["number"] = event.number;
  if (event.kind == EventKind::trim_memory) step["level"] = event.number;
  if (event.kind == EventKind::sensor)
    step.update({{"sensor", event.number}, {"reading", event.reading}});
  if (event.kind == EventKind::call) step["call"] = call_json(event.call);
  if (event.kind == EventKind::intent) step["intent"] = intent_json(event.intent);
  if (event.kind == EventKind::notification) {
    step["title"] = event.text;
    step["button"] = event.number;
  }
  if (event.approximate) step["approximate"] = true;
  if (event.inserted) step["inserted"] = true;
  add_change(step, event.change);
  if (event.settle_millis) step["settle_ms"] = *event.settle_millis;
  return step;
}

Json thrown_json(const Thrown& thrown) {
  return {{"exception", thrown.class_name},
          {"message", thrown.message},
          {"frames", array_of(thrown.frames, frame_text)}};
}

// A replay should ask for no secret that it does not use.
std::vector<std::string> secrets_in(const Sequence& sequence) {
  std::vector<std::string> names = sequence.device.provisions.secrets;
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::none_of(sequence.events, [&](const Event& event) {
      const std::string texts =
          event.text + event.intent.data + (event.target ? event.target->label : "");
      return texts.find(Secrets::reference_to(name)) != std::string::npos;
    });
  });
  return names;
}

Json start_json(const Sequence& sequence) {
  const DeviceSettings& phone = sequence.device;
  Json device{{"api_level", phone.api_level}, {"width", phone.width},   {"height", phone.height},
              {"density", phone.density},     {"locale", phone.locale}, {"dark", phone.dark},
              {"network", phone.network}};
  const auto add_list = [&device](const char* key, const std::vector<std::string>& names) {
    if (!names.empty()) device[key] = names;
  };
  add_list("granted", phone.provisions.granted);
  add_list("denied", phone.provisions.denied);
  add_list("files", phone.provisions.files);
  add_list("secrets", secrets_in(sequence));
  return {{"seed", sequence.seed},
          {"device", device},
          {"entry",
           {{"kind", name_of(sequence.entry.kind)},
            {"component", sequence.entry.component},
            {"reach", name_of(sequence.entry.reach)}}}};
}

Json steps_json(const Sequence& sequence) {
  Json json = start_json(sequence);
  json["steps"] = array_of(sequence.events, step_json);
  return json;
}

Json finding_entry(const Finding& finding, const AppIdentity& app) {
  const Symptom& symptom = finding.symptom;
  Json entry{{"id", symptom.id},
             {"kind", name_of(symptom.crash.kind)},
             {"severity", name_of(severity_of(finding))},
             {"verdict", name_of(finding.verdict)},
             {"triaged", finding.triaged},
             {"shortened", finding.shortened},
             {"reach", name_of(finding.sequence.reach())},
             {"found_by", finding.found_by},
             {"count", finding.count},
             {"exception", symptom.exception},
             {"message", symptom.message},
             {"thread", symptom.crash.thread}};
  if (!symptom.former_ids.empty()) entry["former_ids"] = symptom.former_ids;
  if (!symptom.app_frame.empty()) entry["app_frame"] = symptom.app_frame;
  entry["frames"] = symptom.frames;
  entry["needs"] = peculiarities_of(finding.sequence.device);
  if (finding.verdict <= Verdict::likely && finding.culprit)
    entry["rare_input"] = rare_input_in(finding.sequence);
  if (finding.culprit) entry["impossible_step"] = *finding.culprit + 1;
  if (const std::string line = adb_line(finding.sequence, app.package); !line.empty())
    entry["adb"] = line;
  entry["known"] = finding.known;
  if (const auto& given = finding.suppression)
    entry["suppression"] = {
        {"reason", given->reason}, {"until", given->until}, {"expired", given->expired}};
  entry.update(steps_json(finding.sequence));
  for (std::size_t step = 0; step < finding.stills.size(); ++step) {
    if (!finding.stills[step].activity.empty())
      entry["steps"].at(step)["activity"] = finding.stills[step].activity;
  }
  for (std::size_t step = 0; step < finding.screens.size(); ++step) {
    entry["steps"].at(step)["screen"] = hex_of(finding.screens[step]);
  }
  entry["file"] = file_names::finding(symptom.id);
  if (!finding.screenshot.empty()) entry["screenshot"] = file_names::screenshot(symptom.id);
  return entry;
}

Json ratio_json(const Ratio& ratio) { return {{"covered", ratio.covered}, {"total", ratio.total}}; }

Json code_json(const CodeCoverage& code) {
  return {{"lines", ratio_json(code.lines)},
          {"methods", ratio_json(code.methods)},
          {"branches", ratio_json(code.branches)}};
}

Json coverage_json(const Coverage& coverage) {
  Json json = code_json(coverage.own);
  if (coverage.by_calls_alone) json["by_calls_alone"] = code_json(*coverage.by_calls_alone);
  json["activities"] = ratio_json(coverage.activities);
  json["missed_activities"] = coverage.missed_activities;
  json["packages"] = coverage.packages;
  json["all_code"] = coverage.all_code;
  json["estimated"] = coverage.is_estimated;
  json["libraries"] = code_json(coverage.libraries);
  return json;
}

Json search_json(const SearchTally& search) {
  const auto length_json = [](const SearchTally::Length& length) {
    return Json{{"sequences", length.sequences}, {"read_only", length.read_only}};
  };
  return {{"finished", search.finished},       {"lengths", array_of(search.lengths, length_json)},
          {"questions", search.questions},     {"unsolved", search.unsolved},
          {"divergences", search.divergences}, {"cut", search.cut}};
}

Json recheck_json(const Recheck& recheck) {
  Json json{{"id", recheck.id},
            {"kind", name_of(recheck.kind)},
            {"exception", recheck.exception},
            {"state", name_of(recheck.fate)}};
  if (!recheck.why.empty()) json["why"] = recheck.why;
  if (!recheck.id_now.empty()) json["id_now"] = recheck.id_now;
  return json;
}

Json trouble_json(const RuleTrouble& trouble) {
  return {{"rule", trouble.rule},
          {"problem", trouble.problem},
          {"activity", trouble.screen.activity},
          {"texts", trouble.screen.texts}};
}

Json wall_json(const Wall& wall) {
  return {{"kind", name_of(wall.kind)},
          {"says", plain_words(wall)},
          {"stuck", wall.stuck},
          {"evidence", wall.evidence},
          {"activities", wall.activities}};
}

Json header_json(const AppIdentity& app) {
  return {{"format", json_format}, {"capuchin", program_version()}, {"app", app_json(app)}};
}

double rounded(double seconds) { return std::round(seconds * 100) / 100; }

}  // namespace

std::string report_json(const Report& report) {
  Json json = header_json(report.app);
  json["launched"] = report.launched;
  if (!report.reason.empty()) json["reason"] = report.reason;
  if (!report.first_screen.empty()) json["first_screen"] = file_names::first_screen;
  json["interrupted"] = report.interrupted;
  if (report.api_level != 0) json["api_level"] = report.api_level;
  json["seed"] = report.seed;
  json["strategies"] = report.strategies;
  json["events"] = report.events;
  json["seconds"] = {{"startup", rounded(report.seconds.startup)},
                     {"exploring", rounded(report.seconds.exploring)},
                     {"triage", rounded(report.seconds.triage)},
                     {"progress", array_of(report.coverage.history, [](const Progress& step) {
                        return Json{rounded(step.at.seconds), step.covered};
                      })}};
  json["coverage"] = coverage_json(report.coverage);
  if (report.search) json["concolic"] = search_json(*report.search);
  if (const auto& mutants = report.mutants) {
    json["independence"] = {{"seeds", mutants->seeds},
                            {"started", mutants->started},
                            {"finished", mutants->finished},
                            {"skipped", mutants->skipped}};
  }
  json["findings"] = array_of(report.findings,
                              [&](const Finding& each) { return finding_entry(each, report.app); });
  if (report.baseline) json["baseline"] = array_of(*report.baseline, recheck_json);
  json["rule_troubles"] = array_of(report.rule_troubles, trouble_json);
  json["walls"] = array_of(report.walls, wall_json);
  if (const Ratio code = report.coverage.unreached(); !report.walls.empty())
    json["behind_walls"] = {{"unit", report.coverage.own.finest_unit()},
                            {"at_most", code.covered},
                            {"total", code.total}};
  const auto count_json = [](const auto& each) {
    return Json{{"what", each.first}, {"count", each.second}};
  };
  json["limits"] = array_of(report.limits.counts(), count_json);
  json["unanswered_calls"] = array_of(report.limits.unanswered(), count_json);
  json["out_of_reach"] = {{"activities", report.out_of_reach.activities},
                          {"events", report.out_of_reach.events}};
  return text_of(json);
}

std::string sequence_json(const Sequence& sequence, const AppIdentity& app) {
  Json json = header_json(app);
  json.update(steps_json(sequence));
  return text_of(json);
}

std::string sequence_text(const Sequence& sequence) { return text_of(steps_json(sequence), -1); }

std::string intent_map_json(const IntentMap& map) {
  const auto context_json = [](const Context& context) {
    return Json{{"source", name_of(context.source)},
                {"certain", context.certain},
                {"intent", intent_json(context.intent)}};
  };
  const auto door_json = [&](const Door& door) {
    return Json{
        {"component", door.component},     {"class", door.class_name},
        {"kind", name_of(door.recipient)}, {"open", door.open},
        {"senders", door.senders},         {"contexts", array_of(door.contexts, context_json)}};
  };
  const auto end_json = [](const auto& end) {
    return Json{{"end", end.first}, {"count", end.second}};
  };
  return text_of({{"format", json_format},
                  {"doors", array_of(map.doors, door_json)},
                  {"paths", array_of(map.path_ends, end_json)}},
                 -1);
}

std::string callback_map_json(const CallbackMap& map) {
  const auto callback_json = [](const Callback& callback) {
    return Json{
        {"class", callback.class_name},      {"method", callback.method},
        {"descriptor", callback.descriptor}, {"declared_in", callback.declared_in},
        {"activities", callback.activities}, {"inputs", array_of(callback.inputs, input_json)},
        {"texts", callback.texts},           {"exhausted_budget", callback.exhausted_budget}};
  };
  const auto dependency_json = [](const Dependency& each) {
    return Json{{"field", each.field}, {"writers", each.writers}, {"readers", each.readers}};
  };
  return text_of({{"format", json_format},
                  {"callbacks", array_of(map.callbacks, callback_json)},
                  {"dependencies", array_of(map.dependencies, dependency_json)}},
                 -1);
}

std::string sequences_json(const Report& report) {
  Json json = header_json(report.app);
  json["sequences"] = array_of(report.sequences, steps_json);
  return text_of(json, -1);
}

std::string hashes_json(const Report& report) {
  Json json = header_json(report.app);
  json["hashes"] = array_of(report.hashes.parts, hex_of);
  return text_of(json, -1);
}

std::string explored_json_lines(const SearchTally& search, const AppIdentity& app) {
  std::string lines;
  for (const Explored& each : search.explored) {
    Sequence whole = *each.start;
    whole.events.insert(whole.events.end(), each.events.begin(), each.events.end());
    Json json = header_json(app);
    json.update(steps_json(whole));
    json["writes"] = each.writes;
    lines += text_of(json, -1);
  }
  return lines;
}

std::string finding_json(const Finding& finding, const AppIdentity& app) {
  Json json = header_json(app);
  json.update(finding_entry(finding, app));
  json["chain"] = array_of(finding.symptom.crash.chain, thrown_json);
  json["log"] = finding.log;
  return text_of(json);
}

}  // namespace capuchin

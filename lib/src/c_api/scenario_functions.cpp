// The functions of navsim.h that take or give a scenario.
#include "c_api/border.hpp"

namespace navsim::c_api {
namespace {

host::Overrides overrides_of(const NavsimOverrides* overrides) {
  return overrides != nullptr ? decoded<host::Overrides>(overrides) : host::Overrides();
}

}  // namespace

extern "C" {

NAVSIM_API NavsimStatus navsim_scenario_load(const char* file, const NavsimOverrides* overrides,
                                             NavsimScenario* scenario) {
  return guarded([&] {
    NavsimScenario& made = cleared(scenario);
    require_pointer(file, "`file`");
    made.id = scenarios().add(host::load_script(file, overrides_of(overrides)));
  });
}

NAVSIM_API NavsimStatus navsim_scenario_parse(const void* content, size_t size, const char* file,
                                              const NavsimOverrides* overrides, NavsimScenario* scenario) {
  return guarded([&] {
    NavsimScenario& made = cleared(scenario);
    made.id = scenarios().add(host::parse_script(std::string(bytes_at(content, size, "`content`")),
                                                 file != nullptr ? file : "scenario", overrides_of(overrides)));
  });
}

NAVSIM_API NavsimStatus navsim_scenario_destroy(NavsimScenario scenario) {
  return guarded([&] { scenarios().remove(scenario.id); });
}

NAVSIM_API NavsimStatus navsim_scenario_name(NavsimScenario scenario, const char** name) {
  return guarded([&] {
    const char*& out = cleared(name);
    out = scenarios().get(scenario.id)->scenario.name.c_str();
  });
}

NAVSIM_API NavsimStatus navsim_scenario_ticks(NavsimScenario scenario, int64_t* ticks) {
  return guarded([&] {
    int64_t& out = cleared(ticks);
    out = scenarios().get(scenario.id)->scenario.ticks;
  });
}

NAVSIM_API NavsimStatus navsim_scenario_run_in_layout(NavsimScenario scenario, uint16_t layout,
                                                      const NavsimReport** report) {
  return guarded([&] {
    const NavsimReport*& out = cleared(report);
    require_layout(layout);
    const host::Report result = host::run_script(*scenarios().get(scenario.id));
    out = reinterpret_cast<const NavsimReport*>(encoded(result, layout, fresh_answer_arena()));
  });
}

}  // extern "C"
}  // namespace navsim::c_api

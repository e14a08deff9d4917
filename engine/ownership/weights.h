#pragma once

#include "ownership/min_cut.h"

// What it costs to go against each piece of evidence. `capuchin-own-code` measures a change.
namespace capuchin::ownership::weight {

using Cost = MinCut::Cost;

// For the app, for each clue in a piece.
inline constexpr Cost own_name = 300;
inline constexpr Cost own_resource = 300;
inline constexpr Cost likely_resource = 30;
inline constexpr Cost foreign_text = 200;
inline constexpr Cost address = 100;
inline constexpr Cost text = 60;
inline constexpr Cost word = 20;

// For a library, likewise.
inline constexpr Cost library_resource = 100;
inline constexpr Cost library_name = 100;
inline constexpr Cost complaint = 10;
// Most of an APK is libraries.
inline constexpr Cost any_piece = 1;
// A name that was kept, and is neither the app's nor a known library's.
inline constexpr Cost unknown_name = 300;

// A library that uses the app's code. That happens only where R8 has inlined or merged.
inline constexpr Cost library_calls = 500;
inline constexpr Cost library_makes = 1000;
inline constexpr Cost library_names = 100;
// The app that uses a library's code. It is shared among all who use that code.
inline constexpr Cost app_calls = 2;
inline constexpr Cost app_makes = 5;
inline constexpr Cost app_makes_lambda = 30;

// Parting what lies together.
inline constexpr Cost case_of_variant = 1000;
inline constexpr Cost instance_method = 200;
inline constexpr Cost static_method = 40;
inline constexpr Cost part_of_merged_class = 3;
inline constexpr Cost next_variant = 10;
inline constexpr Cost next_class = 10;
inline constexpr Cost class_in_package = 100;
inline constexpr Cost merged_class_in_package = 20;
inline constexpr Cost next_package = 300;

// Once the run of the app's packages is known: for each piece in it, near it, and far from it.
inline constexpr Cost in_run = 12;
inline constexpr Cost near_run = 1;
inline constexpr Cost far_from_run = 10;
inline constexpr Cost package_in_run = 500;

}  // namespace capuchin::ownership::weight

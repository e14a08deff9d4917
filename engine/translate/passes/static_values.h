#pragma once

#include <vector>

#include "dex/code/code.h"

namespace capuchin::translate {

// Whether the field has an initial value that a ConstantValue attribute can give it.
bool has_constant_value(const dex::FieldDef& field);

// The fields whose initial values the class's initialiser must set: classes, long strings and such.
std::vector<const dex::FieldDef*> fields_set_by_code(const dex::ClassDef& definition);

// Gives the fields their initial values before the rest of the code runs.
void set_initial_values(dex::Code& code, const std::vector<const dex::FieldDef*>& fields);

}  // namespace capuchin::translate

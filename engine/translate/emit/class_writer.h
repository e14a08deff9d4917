#pragma once

#include <string>

#include "dex/hierarchy.h"
#include "translate/class_form.h"
#include "translate/emit/nesting.h"

namespace capuchin::translate {

// The bytes of the class file. It uses up the methods' code, and notes the failures of methods in
// the form. Throws DoesNotFit if the class as a whole fails.
std::string write_class(ClassForm& form, const dex::Hierarchy& hierarchy, const Nesting& nesting);

}  // namespace capuchin::translate

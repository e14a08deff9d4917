#pragma once

#include "dex/class_def.h"
#include "translate/classfile/constant_pool.h"

namespace capuchin::translate {

// Dex keeps in annotations what class files keep in attributes. These add the attributes that
// reflection reads.

// Annotations and the generic signature: all that a field has.
void add_common_attributes(ConstantPool& pool, Table& attributes,
                           const dex::Annotations& annotations);

// Also parameters' annotations and names, declared exceptions, and an annotation's default.
void add_method_attributes(ConstantPool& pool, Table& attributes, const dex::ClassDef& owner,
                           const dex::Annotations& of_owner, const dex::MethodDef& method);

// Android shows an annotation whatever its type says, but the JVM only if the type has
// @Retention(RUNTIME), which R8 may have removed.
void ensure_retention(dex::Annotations& of_annotation_type);

}  // namespace capuchin::translate

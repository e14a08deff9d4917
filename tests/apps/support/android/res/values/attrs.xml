<resources>
  <attr name="localeConfig" format="reference" />
  <public type="attr" name="localeConfig" id="0x0101065b" />
  <attr name="enableOnBackInvokedCallback" format="boolean" />
  <public type="attr" name="enableOnBackInvokedCallback" id="0x0101066c" />
  <attr name="windowOptOutEdgeToEdgeEnforcement" format="boolean" />
  <public type="attr" name="windowOptOutEdgeToEdgeEnforcement" id="0x0101069a" />
</resources>

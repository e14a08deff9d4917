<resources>
  <attr name="enableOnBackInvokedCallback" format="boolean" />
  <public type="attr" name="enableOnBackInvokedCallback" id="0x0101066c" />
  <attr name="windowOptOutEdgeToEdgeEnforcement" format="boolean" />
  <public type="attr" name="windowOptOutEdgeToEdgeEnforcement" id="0x0101069a" />
</resources>

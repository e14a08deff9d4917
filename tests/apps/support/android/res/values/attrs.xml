<resources>
  <attr name="enableOnBackInvokedCallback" format="boolean" />
  <public type="attr" name="enableOnBackInvokedCallback" id="0x0101066c" />
</resources>

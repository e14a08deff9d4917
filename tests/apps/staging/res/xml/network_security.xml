<network-security-config>
  <base-config>
    <trust-anchors>
      <certificates src="@raw/authority" />
    </trust-anchors>
  </base-config>
</network-security-config>

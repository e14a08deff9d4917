<network-security-config>
  <domain-config cleartextTrafficPermitted="true">
    <domain>plain.test</domain>
  </domain-config>
</network-security-config>

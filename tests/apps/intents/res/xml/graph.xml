<navigation>
  <fragment>
    <deepLink uri="shop://orders/open/{id}/receipt" />
  </fragment>
</navigation>

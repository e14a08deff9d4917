<resources>
  <string name="app_name">Lisbon trip</string>
  <string name="new_expense">New expense</string>
  <string name="settle_up">Settle up</string>
  <string name="total">Spent so far</string>
  <string name="add_expense">Add expense</string>
  <string name="what">What was it for?</string>
  <string name="amount">Amount</string>
  <string name="save">Save</string>
  <string name="title_needed">Say what it was for</string>
  <string name="undo">Undo delete</string>
  <string name="delete">Delete</string>
  <string name="cancel">Cancel</string>
  <string name="delete_question">Delete this expense?</string>
  <string name="who">Who shares the bill?</string>
  <string name="split">Split the bill</string>
  <string name="each_pays">Each pays %1$s</string>
  <string name="no_expenses">No expenses yet</string>
</resources>

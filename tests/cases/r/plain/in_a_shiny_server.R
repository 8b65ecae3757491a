# expect *: flagged accepts-null
shinyServer(function(input, output) {
  p <- t.test(crop ~ feed, data = plots)$p.value
  output$verdict <- renderText(if (p < 0.05) "They differ" else "There is no difference")
})

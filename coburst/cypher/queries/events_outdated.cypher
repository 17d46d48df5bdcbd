// The events that still count the stories of other streams than these, and whether too few are left.
MATCH (event:Event:Coburst)
WHERE any(stream IN event.streams WHERE NOT stream IN $streams)
RETURN collect(event.id) AS id,
  collect(COUNT { (event)<-[report:REPORTS]-(:Coburst) WHERE report.reprint IS NULL } < 2) AS is_gone

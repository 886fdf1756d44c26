-- The home page is also README.md, which lies one folder above the notebooks.
function Link(link)
  if FORMAT ~= "html" and link.target:match("%.ipynb") and not link.target:match("^http") then
    link.target = "nbs/" .. link.target:gsub("^%./", "")
  end
  return link
end
